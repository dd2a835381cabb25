"""A word of a dependency tree that is still being rearranged."""

from bisect import insort
from dataclasses import dataclass, field


@dataclass(eq=False, slots=True)
class Node:
    """`position` counts within the sentence, and `tag` is a Penn tag. Children stay in order."""

    position: int
    form: str
    tag: str
    lemma: str = ""  # where a parser gave one
    space_after: bool = True
    label: str = "root"
    head: "Node | None" = field(default=None, repr=False)
    children: list["Node"] = field(default_factory=list, repr=False)

    @property
    def lower(self) -> str:
        return self.form.lower().replace("’", "'")

    def find(self, *labels: str) -> "Node | None":
        """The first child with one of the labels."""
        return next((child for child in self.children if child.label in labels), None)

    def attach(self, head: "Node | None", label: str = "") -> None:
        """Move under another head, which must not be below this word."""
        if self.head:
            self.head.children.remove(self)
        if head:
            insort(head.children, self, key=lambda node: node.position)
        self.head, self.label = head, label or self.label

    def replace_head(self, label: str) -> None:
        """Take the head's place, relation and other children. The head becomes a child with this label."""
        if (old := self.head) is not None:
            self.attach(old.head, old.label)
            for child in list(old.children):
                if child.label != "fixed":
                    child.attach(self)
            old.attach(self, label)
