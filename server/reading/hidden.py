"""Which elements a reader cannot see, going by their attributes and by the styles in the page itself."""

import re
from collections import defaultdict
from functools import lru_cache
from itertools import islice

from server.reading.tree import Document, Element

_LONGEST_STYLES = 300_000
_RULES_PER_NAME = 5
_MOST_COMPARISONS = 50_000  # of a selector with an element; only a page built to be slow needs more
_ZERO = r"0*\.?0+(?:px|pt|r?em|%)?"
_HIDING = re.compile(
    r""";(?:display:none | visibility:(?:hidden|collapse) | content-visibility:hidden | color:transparent
    | color:rgba\([\d,]+,0\) | font-size:(?:(?:0?\.\d+|[12])p[xt]|0?\.[01]\d*r?em|\d%)
    | transform:(?:scale\(0\)|translate[xy]?\(-\d{4}[^;]*)
    | (?:left|top|right|text-indent|margin-left|margin-top):-(?:(?:\d{4,}|9\d\d)[a-z]+|\d{3}(?:r?em|v[wh]))
    | clip:rect\([01][^;]{0,30} | clip-path:inset\((?:50|100)%\) );""",
    re.VERBOSE,
)
# Sheets also use these to fade a thing in or to close the gaps between boxes, so they hide less surely.
_FADED = re.compile(rf";(?:(?:opacity|font-size):{_ZERO}|opacity:0?\.0\d+);")
_NO_ROOM = re.compile(rf";(?:max-)?(?:height|width):(?:{_ZERO}|1px);")
_CLIPPED = re.compile(r";overflow(?:-[xy])?:(?:hidden|clip);")
_SAME_COLOURS = re.compile(r"(?=.*;color:([^;]+);).*;background(?:-color)?:\1;")
_WHITE = r"(?:white\b|#fff(?:fff)?\b|rgb\(255, ?255, ?255\))"
_COLOURED_GROUND = re.compile(rf"background(?!(?:-color)?\s*:\s*{_WHITE})", re.IGNORECASE)
_EVERY_SCREEN = re.compile(r"@media\s+(?:only\s+)?(?:screen|all)\s*\{")
_SHOWING = re.compile(r"display\s*:\s*(?!none)[a-z]|visibility\s*:\s*visible|opacity\s*:\s*1|animation")
_MAY_HIDE = re.compile(r"none|hidden|collapse|transparent|:\s*[-0]|color")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_PLAIN_SELECTOR = re.compile(r"[\w\s>.#\[\]-]{1,200}")
_NAME = re.compile(r"[.#][\w-]+|\[[\w-]+\]")
# What the common frameworks' style sheets, which are not fetched, are known to hide.
_HIDING_CLASS = re.compile(
    r"(?:^|\s)(?:(?:is-|u-|uk-|w3-)?(?:hidden|hide|invisible)|d-none|sr-only|visually-?hidden|screen-reader-text"
    r"|element-invisible|off-?screen)(?:\s|$)"
)
_WIDE_SCREEN_CLASS = re.compile(r"\b(?:sm|md|lg|xl)[:-](?:block|flex|grid|inline|table)")


@lru_cache(maxsize=4096)
def _declarations_hide(declarations: str, on_white: bool) -> bool:
    tidy = "".join(_COMMENT.sub("", declarations).lower().split()).replace("!important", "")
    tidy = f";{re.sub(_WHITE, 'white', tidy)};"
    return bool(
        _HIDING.search(tidy)
        or (_FADED.search(tidy) and not re.search("transition|transform|animation", tidy))
        or (_NO_ROOM.search(tidy) and _CLIPPED.search(tidy))
        or _SAME_COLOURS.match(tidy)
        or (on_white and ";color:white;" in tidy)
    )


@lru_cache(maxsize=8192)
def _class_hides(classes: str) -> bool:
    return bool(_HIDING_CLASS.search(classes)) and not _WIDE_SCREEN_CLASS.search(classes)


class Styles:
    def __init__(self, document: Document) -> None:
        sheets = [s for s in document.by_tag["style"] if s.parent and s.parent.tag != "noscript"]
        css = "".join(document.text_of(s) for s in sheets if "print" not in s.attributes.get("media", ""))
        self._css = _EVERY_SCREEN.sub("", _COMMENT.sub("", css[:_LONGEST_STYLES]))
        self._on_white = _is_plain_white(document, self._css)
        self._selectors: defaultdict[str, list[str]] = defaultdict(list)  # that hide, by their last name
        self._comparisons = 0
        self._read_rules()

    def hide(self, element: Element) -> bool:
        attributes = element.attributes
        if "hidden" in attributes:
            return not attributes.get("id", "").startswith("S:")  # how React sends parts that it then shows
        style = f"color:{attributes['color']}" if "color" in attributes else attributes.get("style")
        if "popover" in attributes or (style and _declarations_hide(style[:500], self._on_white)):
            return True
        classes = attributes.get("class", "")[:500]
        if _class_hides(classes):
            return True
        if not self._selectors or self._comparisons > _MOST_COMPARISONS or (style and _SHOWING.search(style)):
            return False
        return any(
            self._selects(selector, element)
            for name in _names(element)
            if name in self._selectors
            for selector in self._selectors[name][:_RULES_PER_NAME]
        )

    def _selects(self, selector: str, element: Element) -> bool:
        *outer, own = selector.split()
        around = islice(element.lineage(), 1, None)
        return self._fits(own, element) and all(
            any(self._fits(step, e) for e in around) for step in reversed(outer)
        )

    def _fits(self, step: str, element: Element) -> bool:
        self._comparisons += 1
        return _NAME.sub("", step).lower() in ("", element.tag) and set(_NAME.findall(step)) <= set(
            _names(element)
        )

    def _read_rules(self) -> None:
        """A rule for some screens only hides nothing, and nor does one that another rule may undo."""
        depth, shown = 0, []
        for rule in self._css.split("}"):
            head, _, declarations = rule.rpartition("{")
            depth = max(depth + rule.count("{") - 1, 0)
            if ":hover" not in head and _SHOWING.search(declarations):
                shown.append(head)
            elif not depth and _MAY_HIDE.search(declarations):
                self._add_if_hiding(head.rpartition(";")[2], declarations[:500])
        if self._selectors:
            last_steps = (s.rpartition(" ")[2] for head in shown for s in map(str.strip, head.split(",")))
            for name in _NAME.findall(" ".join(last_steps)):
                self._selectors.pop(name, None)

    def _add_if_hiding(self, selectors: str, declarations: str) -> None:
        if _declarations_hide(declarations, self._on_white):
            for selector in filter(_PLAIN_SELECTOR.fullmatch, selectors.split(",")):
                steps = selector.replace(">", " ").split()
                if steps and (names := _NAME.findall(steps[-1])):
                    self._selectors[names[-1]].append(" ".join(steps))


def _names(element: Element) -> list[str]:
    return [*element.names(), *(f"[{name}]" for name in element.attributes if name.startswith("data-"))]


def _is_plain_white(document: Document, css: str) -> bool:
    """Whether nothing can have put a colour behind white text."""
    if _COLOURED_GROUND.search(css) or any(
        "stylesheet" in e.attributes.get("rel", "") for e in document.by_tag["link"]
    ):
        return False
    return not any(
        "bgcolor" in e.attributes or _COLOURED_GROUND.search(e.attributes.get("style", ""))
        for e in document.elements
    )
