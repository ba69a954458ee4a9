// The form's state in the address, after the #, which browsers send to no server.

const LONGEST = 60_000; // characters, which every browser takes

// The fields that differ from `defaults`, as an address; null if that would be too long.
export function toAddress(state, defaults) {
  const changed = Object.entries(state).filter(([name, value]) => value !== defaults[name]);
  const text = new URLSearchParams(changed).toString();
  return text.length > LONGEST ? null : `#${text}`;
}

// The state that an address holds. What is no field is left out.
export function fromAddress(address, defaults) {
  const given = new URLSearchParams(address.slice(1));
  const value = (name, usual) =>
    typeof usual === "boolean" ? given.get(name) === "true" : given.get(name);
  return Object.fromEntries(
    Object.entries(defaults).map(([name, usual]) => [
      name,
      given.has(name) ? value(name, usual) : usual,
    ]),
  );
}
