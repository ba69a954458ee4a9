// Short ways to the document.

const IS_EMBEDDED = window.self !== window.top;

const byId = (id) => document.getElementById(id);

function addElement(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

// Writing the same text again would make a screen reader say it again.
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}
