// Imports the scenes, journals and maps of a `vtt` folder that Sectorsmith wrote.
// Foundry's own Import Data gives a journal a new id, which would cut every pin off from its page.
// Run again, this replaces the maps, pins and pages that it made, and keeps all else.

const FOLDER_NAMES = { referee: "Sectorsmith: referee only", player: "Sectorsmith: players" };
const picker = foundry.applications.apps.FilePicker.implementation;
const mapFolder = `worlds/${game.world.id}/sectorsmith`;

// Resolves to the files of a folder on this computer, by their paths. There are none if the user cancels.
function chooseFolder() {
  const input = Object.assign(document.createElement("input"), { type: "file", webkitdirectory: true });
  return new Promise((resolve) => {
    input.onchange = () => resolve(new Map([...input.files].map((file) => [file.webkitRelativePath, file])));
    input.oncancel = () => resolve(new Map());
    input.click();
  });
}

// Returns each subsector's journal, scene and map. Throws if there is none, or if one lacks a file.
async function readSubsectors(files) {
  const sceneEnding = game.release.generation >= 14 ? "-v14.json" : ".json";
  const stems = [...files.keys()].flatMap((path) => path.match(/^.*\/[A-P](?=-journal\.json$)/) ?? []);
  if (!stems.length) throw new Error("That folder has no journals. Choose a sector's vtt folder.");
  return Promise.all(
    stems.sort().map(async (stem) => {
      const [journal, scene, map] = ["-journal.json", sceneEnding, ".png"].map((ending) => {
        if (!files.has(stem + ending))
          throw new Error(`${stem + ending} is missing, so nothing was imported.`);
        return files.get(stem + ending);
      });
      return { journal: JSON.parse(await journal.text()), scene: JSON.parse(await scene.text()), map };
    }),
  );
}

// Returns the map's path on the server. It is named for its scene, so each edition keeps its own.
async function uploadMap(map, sceneId) {
  const file = new File([map], `${sceneId}.png`, { type: "image/png" });
  const uploaded = await picker.upload("data", mapFolder, file, {}, { notify: false });
  if (!uploaded?.path) throw new Error(`${map.name} could not be uploaded to ${mapFolder}.`);
  return uploaded.path;
}

async function sidebarFolder(type, edition) {
  const name = FOLDER_NAMES[edition];
  return (
    game.folders.find((each) => each.type === type && each.name === name) ?? Folder.create({ name, type })
  );
}

// Creates a scene or a journal. If it is there already, only its name and its pins or pages are replaced.
async function save(collection, data, part) {
  const existing = collection.get(data._id);
  if (!existing) {
    const folder = await sidebarFolder(collection.documentName, data.flags.sectorsmith.edition);
    await collection.documentClass.create({ ...data, folder: folder.id }, { keepId: true });
    return;
  }
  const old = existing[part];
  const wanted = new Set(data[part].map((item) => item._id));
  const gone = old.filter((item) => item.flags.sectorsmith?.generated && !wanted.has(item.id));
  const added = data[part].filter((item) => !old.has(item._id));
  // Only the words change, so a page keeps its permissions, and a pin its position and icon.
  const changed = data[part]
    .filter((item) => old.has(item._id))
    .map(({ _id, name, text }) => (name ? { _id, name, text } : { _id, text }));
  const type = old.documentClass.documentName;
  await existing.update({ name: data.name });
  await existing.deleteEmbeddedDocuments(
    type,
    gone.map((item) => item.id),
  );
  await existing.updateEmbeddedDocuments(type, changed);
  await existing.createEmbeddedDocuments(type, added, { keepId: true });
}

const files = await chooseFolder();
if (files.size) {
  try {
    const subsectors = await readSubsectors(files);
    // This fails when the folder is there already. Any other cause makes the upload fail too.
    await picker.createDirectory("data", mapFolder).catch(() => {});
    for (const { journal, scene, map } of subsectors) {
      (scene.levels?.[0] ?? scene).background.src = await uploadMap(map, scene._id);
      await save(game.journal, journal, "pages");
      await save(game.scenes, scene, "notes");
    }
    ui.notifications.info(`Subsectors imported: ${subsectors.length}.`);
  } catch (error) {
    ui.notifications.error(error.message);
  }
}
