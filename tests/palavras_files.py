"""MMAX documents with PALAVRAS trees for tests, from a short notation."""

import re
from xml.sax.saxutils import escape, quoteattr

from hybrid_is.formats.mmax.reader import contents, parse

DECLARATION = "<?xml version='1.0' encoding='ISO-8859-1'?>\n"
TOKEN = re.compile(r"\{[^\s{}]+|\}|[^\s{}]+")


def layers(*sentences, markables=()):
    """The text of each file.

    `{function:form ... }` is a chunk, `function:form=word[/lemma[/flags]]` a word, and anything else punctuation.
    Flags are secondary tags or attribute=value, with commas between. A markable is its span and its attributes.
    """
    words, tags, chunks = [], [], []
    for sentence in sentences:
        first, lines, opened = len(words) + 1, [], []
        for token in TOKEN.findall(sentence):
            name = f"word_{len(words) + 1}"
            if token[0] == "{":
                opened.append((len(lines), name))
                lines.append(token[1:])
            elif token == "}":
                line, start = opened.pop()
                lines[line] = _chunk(lines[line], f"{start}..word_{len(words)}")
                lines.append("</chunk>")
            else:
                node, _, rest = token.partition("=")
                written, lemma, flags = [*(rest or token).split("/"), "", ""][:3]
                words.append(f'<word id="{name}">{escape(written)}</word>')
                if rest:
                    lines.append(_chunk(node, name) + "</chunk>")
                    tags.append(f'<word id="{name}">{_analysis(node.split(":")[1], lemma or written, flags)}</word>')
        chunks += [f'<sentence span="word_{first}..word_{len(words)}">', *lines, "</sentence>"]
    marks = [f'<markable id="markable_{n}" span="{span}" {more}/>' for n, (span, more) in enumerate(markables, 1)]
    return {
        "words": _file("words", words),
        "pos": _file("words", tags),
        "chunks": _file("text", ['<paragraph id="paragraph_1">', *chunks, "</paragraph>"]),
        "markables": _file("markables", marks),
    }


def _chunk(node, span):
    function, form = node.split(":")
    return f'<chunk ext="{function}" form="{form}" span="{span}">'


def _analysis(form, lemma, flags):
    tag, _, kind = form.partition("_")
    flags = [*filter(None, flags.split(",")), *[kind] * (tag == "conj")]
    attributes = "".join(' {}="{}"'.format(*flag.split("=")) for flag in flags if "=" in flag)
    secondary = "".join(f'<secondary_{tag} tag="{flag}"/>' for flag in flags if "=" not in flag)
    if kind and tag != "conj":
        return f"<{tag} canon={quoteattr(lemma)}><{kind}{attributes}/>{secondary}</{tag}>"
    return f"<{tag} canon={quoteattr(lemma)}{attributes}>{secondary}</{tag}>"


def _file(root, lines):
    return "\n".join([f"{DECLARATION}<{root}>", *lines, f"</{root}>\n"])


def write(folder, files, name="texto"):
    """Save the files, and return the path of the one with the words."""
    folder.mkdir(exist_ok=True)
    for layer, text in files.items():
        (folder / f"{name}.txt.{layer}.xml").write_bytes(text if isinstance(text, bytes) else text.encode("latin-1"))
    return folder / f"{name}.txt.words.xml"


def document(folder, *sentences, markables=()):
    return read_mmax(write(folder, layers(*sentences, markables=markables)))


def read_mmax(path):
    return parse(path, contents(path))
