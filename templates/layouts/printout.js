"use strict";
// Sets each sheet out on numbered sides, an even number of them, so that no two students share a
// leaf. A browser cannot do either by itself.
(() => {
  const ROOM = (236 * 96) / 25.4; // the pixels of a side, above its footer
  const make = (tag, properties = {}) => Object.assign(document.createElement(tag), properties);

  // The places where a side may start: a problem, or a later part of one that is too long for a side.
  function piecesOf(paper) {
    const starts = [...paper.querySelectorAll(":scope > .problem")].flatMap((problem) =>
      problem.offsetHeight < ROOM / 2 ? [problem] : [problem, ...problem.querySelectorAll(".part + .part")],
    );
    const nodes = [paper, ...starts];
    const tops = [...nodes.map((node) => node.getBoundingClientRect().top), paper.getBoundingClientRect().bottom];
    return nodes.map((node, place) => ({ node, height: tops[place + 1] - tops[place] }));
  }

  function setOut(paper, [first, ...pieces]) {
    const sides = [{ content: make("div"), height: first.height }];
    sides[0].content.append(...paper.childNodes);
    for (const { node, height } of pieces) {
      if (sides.at(-1).height + height > ROOM) sides.push({ content: cutAt(node), height: 15 });
      sides.at(-1).height += height;
    }
    if (sides.length % 2) sides.push({ content: make("p", { className: "muted", textContent: "More room to work" }), height: 0 });
    for (const [place, { content, height }] of sides.entries()) {
      if (height > ROOM) content.style.zoom = ROOM / height;
      const footer = make("footer", { textContent: `${paper.dataset.whose}, page ${place + 1} of ${sides.length}` });
      paper.appendChild(make("div", { className: "side" })).append(content, footer);
    }
  }

  // Takes this node and all that follows it out of their side.
  function cutAt(node) {
    const range = document.createRange(), content = make("div");
    range.setStartBefore(node);
    range.setEndAfter(node.closest(".problem").parentNode.lastChild);
    content.append(range.extractContents());
    return content;
  }

  function setOutAll() {
    const papers = [...document.querySelectorAll(".paper:not(:has(.side))")];
    const measured = papers.map(piecesOf); // all before any change, or each would cost a layout
    papers.forEach((paper, place) => setOut(paper, measured[place]));
  }

  addEventListener("load", () => document.fonts.ready.then(setOutAll));
  addEventListener("beforeprint", setOutAll);
})();
