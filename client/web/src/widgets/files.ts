/** Files from and to the player's device. */

/** It never settles if the player picks none. */
export function pickFile(accept = ""): Promise<File> {
  return new Promise((resolve) => {
    const input = Object.assign(document.createElement("input"), { type: "file", accept, hidden: true });
    document.body.append(input); // Safari may collect one that is not in the page, and then never answers
    input.oncancel = () => input.remove();
    input.onchange = () => {
      input.remove();
      if (input.files?.[0]) resolve(input.files[0]);
    };
    input.click();
  });
}

export function saveFile(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
