// The little of Foundry that the import macro uses. Like Foundry, it makes new ids unless told to keep them.
let made = 0;
class Collection extends Map {
  constructor(documentName) {
    super();
    this.documentName = documentName;
    this.documentClass = { documentName, create: async (data, options) => this.add(data, options) };
  }
  add(data, options) {
    const id = options?.keepId ? data._id : `new${made++}`;
    if (this.has(id)) throw new Error(`${id} is taken`);
    return this.set(id, new Stored({ ...data, _id: id })).get(id);
  }
  filter = (test) => [...this.values()].filter(test);
  find = (test) => this.filter(test)[0];
  toJSON = () => [...this.values()];
}
const PARTS = { JournalEntryPage: "pages", Note: "notes" };
class Stored {
  constructor(data) {
    Object.assign(this, { flags: {} }, data, { id: data._id });
    for (const [type, part] of Object.entries(PARTS).filter(([, each]) => data[each])) {
      this[part] = new Collection(type);
      for (const item of data[part]) this[part].add(item, { keepId: true });
    }
  }
  async update(changes) {
    Object.assign(this, changes);
  }
  async createEmbeddedDocuments(type, items, options) {
    for (const item of items) this[PARTS[type]].add(item, options);
  }
  async updateEmbeddedDocuments(type, items) {
    for (const item of items) await this[PARTS[type]].get(item._id).update(item);
  }
  async deleteEmbeddedDocuments(type, ids) {
    for (const id of ids) this[PARTS[type]].delete(id);
  }
}
window.game = {
  world: { id: "ours" },
  release: {},
  journal: new Collection("JournalEntry"),
  scenes: new Collection("Scene"),
  folders: new Collection("Folder"),
  uploads: {},
  messages: [],
};
window.Folder = game.folders.documentClass;
const say = (text) => game.messages.push(text);
window.ui = { notifications: { info: say, error: say } };
const folders = new Set();
const implementation = {
  async createDirectory(_, path) {
    if (folders.has(path)) throw new Error("EEXIST");
    folders.add(path);
  },
  async upload(_, folder, file) {
    if (!folders.has(folder)) return false;
    game.uploads[`${folder}/${file.name}`] = file.size;
    return { path: `${folder}/${file.name}` };
  },
};
window.foundry = { applications: { apps: { FilePicker: { implementation } } } };
