"""Reading a PDF back."""

from io import BytesIO
from math import hypot

from pypdf import PdfReader


class Printed:
    def __init__(self, pdf):
        self.bytes = pdf
        self.reader = PdfReader(BytesIO(pdf))
        self._texts = {}

    def __len__(self):
        return len(self.reader.pages)

    def text(self, number):
        """Of a page, counted from 1, with single spaces."""
        if number not in self._texts:
            self._texts[number] = " ".join(self.reader.pages[number - 1].extract_text().split())
        return self._texts[number]

    def sizes(self):
        """The height in points at which each run of text is printed, in drawings too."""
        found = []

        def measure(operator, operands, matrix, text_matrix):
            nonlocal size
            if operator == b"Tf":
                size = float(operands[1])
            elif operator in (b"Tj", b"TJ"):
                found.append(round(size * hypot(*text_matrix[2:4]) * hypot(*matrix[2:4]), 3))

        size = None
        for page in self.reader.pages:
            page.extract_text(visitor_operand_before=measure)
        return found

    def bookmarks(self, items=None):
        """(title, page) for each, in order, whatever its depth."""
        found = []
        for item in self.reader.outline if items is None else items:
            if isinstance(item, list):
                found += self.bookmarks(item)
            else:
                found.append((item.title, self.reader.get_destination_page_number(item) + 1))
        return found

    def page_of(self, title):
        return next(page for each, page in self.bookmarks() if each == title)
