// Saves the file that Python sent, once.

const downloaded = new Set();

export default function ({ data }) {
  const [{ name, id }, body] = unpack(data);
  if (!downloaded.has(id)) downloadFile(name, new Blob([body], { type: "text/html" }));
  downloaded.add(id);
}
