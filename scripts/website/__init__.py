"""Building the playground: `tools` fetches, `wasm` compiles the kernels, and `site` assembles."""
