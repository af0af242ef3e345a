"""Moodle's texts in several languages at once, of which a pack keeps one."""

import re

_TRANSLATIONS = (
    re.compile(
        r"""<span(?=[^<>]{0,200}?\bmultilang\b)[^<>]{0,200}?\blang=["']?([\w-]++)[^<>]{0,200}+>"""
        r"((?:[^<]++|<span[^<>]*+>(?:[^<]++|<(?!/?span))*+</span>|<(?!/?span))*+)</span>",
        re.IGNORECASE,
    ),
    re.compile(r"""<lang lang=["']?([\w-]++)[^<>]{0,200}+>((?:[^<]++|<(?!/?lang))*+)</lang>""", re.IGNORECASE),
    re.compile(r"\{\s*+mlang\s++([\w, -]++)\}((?:[^{]++|\{(?!\s*+mlang))*+)\{\s*+mlang\s*+\}", re.IGNORECASE),
)


class Languages:
    """Of one file. The first that it uses is kept throughout, in whichever order a later text has them."""

    def __init__(self) -> None:
        self.warnings: list[str] = []
        self._kept = ""

    def keep_one(self, html: str) -> str:
        for pattern in _TRANSLATIONS if "lang" in html else ():
            pieces, versions = [], dict[str, str]()
            before, *found = pattern.split(html)
            for names, text, after in zip(found[::3], found[1::3], found[2::3], strict=True):
                codes = re.findall(r"[\w-]+", names.lower())
                if versions.keys() & codes:
                    pieces += [self._choose(versions), " "]
                    versions = {}
                versions |= dict.fromkeys(codes, text)
                if re.sub(r"</?(?:br|p)\b[^<>]*+>|&nbsp;", "", after).strip():
                    pieces += [self._choose(versions), after]
                    versions = {}
            html = "".join([before, *pieces, self._choose(versions)])
        return html

    def _choose(self, versions: dict[str, str]) -> str:
        if not versions:
            return ""
        self._kept = self._kept or next(iter(versions))
        if len(versions) > 1 and not self.warnings:
            self.warnings.append(f"it is in several languages, and only the first, '{self._kept[:20]}', was read")
        return next(versions[name] for name in (self._kept, "other", *versions) if name in versions)
