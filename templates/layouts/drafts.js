// The key under which this browser keeps an answer. It names the first sheet that had the problem,
// so it stays when other problems are replaced. What is kept under a later sheet is moved there.
function draftKey(prefix, { draft, earlier = "{}" }, label) {
  const under = (code) => draft.replace(/"[^"]*"]$/, `"${code}"]`);
  const sheets = [...(JSON.parse(earlier)[parseInt(label)] ?? []).map(under), draft];
  const [key, ...later] = sheets.map((sheet) => `${prefix}:${sheet}:${label}`);
  try {
    for (const each of later.filter((each) => localStorage.getItem(each) !== null)) {
      localStorage.setItem(key, localStorage.getItem(each));
      localStorage.removeItem(each);
    }
  } catch {
    // This browser keeps no drafts.
  }
  return key;
}
