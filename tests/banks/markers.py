"""Small markers for both formats, written from their rules and not from the exporter.

Each question comes back as a list of parts. A part has a weight, and gives the share of it that a
typed number or a chosen option earns.
"""

import html
import re
from dataclasses import dataclass, field
from urllib.parse import unquote
from xml.etree import ElementTree
from zipfile import ZipFile

FRACTIONS = {0, 100, 90, 83.33333, 80, 75, 70, 66.66667, 60, 50, 40, 33.33333, 30, 25, 20}
FRACTIONS |= {16.66667, 14.28571, 12.5, 11.11111, 10, 5}


@dataclass
class Field:
    weight: float
    ranges: list = field(default_factory=list)  # (low, high, share, feedback); the first match wins
    options: list = field(default_factory=list)  # (HTML, share, feedback)

    def share(self, number):
        return next((share for low, high, share, _ in self.ranges if low <= number <= high), 0)


@dataclass
class Item:
    kind: str
    text: str
    solution: str
    fields: list


def moodle(path):
    """By problem number, its items."""
    pools = {}
    for question in ElementTree.parse(path).getroot():
        if (kind := question.get("type")) == "category":
            pool = pools.setdefault(int(question.findtext("category/text").split()[-1]), [])
            continue
        for each in question.iterfind(".//*[@format='html']"):
            used = set(re.findall('@@PLUGINFILE@@/([^"]+)', each.findtext("text")))
            assert used == {file.get("name") for file in each.findall("file")}
            assert '="data:' not in each.findtext("text")
        text = question.findtext("questiontext/text")
        fields = list(_gaps(text)) if kind == "cloze" else [_whole_question(question)]
        pool.append(Item(kind, text, question.findtext("generalfeedback/text"), fields))
    return pools


def _whole_question(question):
    found = Field(float(question.findtext("defaultgrade")))
    for answer in question.findall("answer"):
        fraction = float(answer.get("fraction"))
        assert abs(fraction) in FRACTIONS
        text, feedback = answer.findtext("text"), answer.findtext("feedback/text")
        if question.get("type") == "numerical":
            found.ranges.append(_range(text, answer.findtext("tolerance"), fraction, feedback))
        else:
            found.options.append((text, fraction / 100, feedback))
    return found


def _range(value, tolerance, percent, feedback):
    assert re.fullmatch(r"-?\d+(\.\d+)?", value)
    return float(value) - float(tolerance), float(value) + float(tolerance), percent / 100, feedback


def _gaps(text):
    def decoded(text):
        return html.unescape(text.replace(r"\}", "}").replace(r"\#", "#"))

    for weight, kind, body in re.findall(r"(?s)\{(\d*):([A-Z_]+):(.*?)(?<!\\)\}", text):
        gap = Field(int(weight))
        for option in re.split(r"(?<!\\)~", body):
            percent, rest = re.fullmatch(r"(?s)%(\d+)%(.*)", option).groups()
            answer, *feedback = map(decoded, re.split(r"(?<!\\)#", rest))
            assert len(feedback) < 2
            if kind == "NUMERICAL":
                gap.ranges.append(_range(*answer.split(":"), int(percent), "".join(feedback)))
            else:
                assert kind == "MULTICHOICE_V"  # a drop-down cannot show mathematics
                gap.options.append((answer, int(percent) / 100, "".join(feedback)))
        assert gap.ranges or len(gap.options) > 1
        yield gap


def canvas(path):
    with ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}

    def parsed(name):
        return ElementTree.fromstring(re.sub(rb' xmlns="[^"]+"', b"", files[name], count=1))

    manifest = parsed("imsmanifest.xml")
    listed = [each.get("href") for each in manifest.iter("file")]
    assert {*listed, "imsmanifest.xml"} == set(files)
    assessment = parsed(listed[0]).find("assessment")
    assert parsed(listed[1]).get("identifier") == assessment.get("ident")
    idents = [each.get("ident") for tag in ("item", "section") for each in assessment.iter(tag)]
    assert len(idents) == len(set(idents))
    for text in assessment.iter("mattext"):
        assert len(text.text or "") <= 16_384 or text in assessment.findall(".//flow_mat//mattext")
        assert '="data:' not in (text.text or "")
        used = re.findall('%24IMS-CC-FILEBASE%24/([^"]+)', text.text or "")
        assert set(map(unquote, used)) <= set(files)
    return {
        int(group.get("title").split()[-1]): [
            _item(item, float(group.findtext(".//points_per_item"))) for item in group.iter("item")
        ]
        for group in assessment.findall("section/section")
    }


def _item(item, points):
    kind, text = item.findtext(".//fieldentry"), item.findtext("presentation/material/mattext")
    feedback = {
        each.get("ident"): each.findtext(".//mattext") for each in item.iter("itemfeedback")
    }
    assert {each.get("linkrefid") for each in item.iter("displayfeedback")} == set(feedback)
    scoring = [rule for rule in item.iter("respcondition") if rule.find("setvar") is not None]
    fields = []
    if kind == "numerical_question":  # every condition is taken as fully right
        bounds = [
            [float(rule.findtext(f".//var{end}")) for end in ("gte", "lte")] for rule in scoring
        ]
        fields.append(Field(points, [(low, high, 1, "") for low, high in bounds]))
    responses = list(item.iter("response_lid"))
    for place, response in enumerate(responses):
        tests = (
            t
            for rule in scoring
            for at in ("varequal", "and/varequal")
            for t in rule.findall(f"conditionvar/{at}")
        )
        right = {each.text for each in tests if each.get("respident") == response.get("ident")}
        shown = [label.findtext(".//mattext") for label in response.iter("response_label")]
        if kind == "multiple_dropdowns_question":
            blanks = [f"[{each.findtext('material/mattext')}]" for each in responses]
            assert [text.count(each) for each in blanks] == [1] * len(blanks)
            own = text.split(blanks[place])[0].split(blanks[place - 1])[-1]
            listed = dict(re.findall(r"(?s)<p><b>([A-Z])\.</b> (.*?)</p>", own))
            shown = [listed[letter] for letter in shown]
        labels = [label.get("ident") for label in response.iter("response_label")]
        options = zip(shown, labels, strict=True)
        options = [
            (s, (at in right) / len(right), feedback.get(f"{at}_fb", "")) for s, at in options
        ]
        fields.append(Field(points / len(responses), options=options))
    return Item(kind, text, feedback["general_fb"], fields)
