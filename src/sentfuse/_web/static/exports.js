// Copy and Save. The server puts each text in a template within its button.
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page that is served over plain HTTP from another machine has no clipboard object.
    const supply = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    document.addEventListener("copy", supply, { once: true });
    return document.execCommand("copy");
  }
}

function save(name, content) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(new Blob([content]));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

// Call this before the user has touched the result, since the saved page is a copy of it.
export function enableExports(result) {
  const fragment = result.querySelector(".sf-result").outerHTML;
  for (const button of result.querySelectorAll(".exports button")) {
    const content = button.querySelector("template").content.textContent;
    const name = button.dataset.save;
    button.addEventListener("click", async () => {
      if (name) return save(name, name.endsWith(".html") ? content.replace("<!--result-->", () => fragment) : content);
      const message = (await copy(content)) ? "Copied." : "The browser did not allow copying.";
      result.querySelector(".exports [role=status]").textContent = message;
    });
  }
}
