// Python, away from the page's thread. It passes messages between the page and kernel.py.

const here = (name) => new URL(`${name}?VERSION`, location.href);
let received = 0;

async function download(name, ...through) {
  const response = await fetch(here(name));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, onward) {
      postMessage({ received: (received += chunk.length) });
      onward.enqueue(chunk);
    },
  });
  const stream = [counter, ...through].reduce((from, to) => from.pipeThrough(to), response.body);
  return new Response(stream).arrayBuffer();
}

async function start() {
  const [{ loadPyodide }, { default: createPyodideModule }, wasm, stdlib, lock, packages] = await Promise.all([
    import(here("pyodide.js")),
    import(here("pyodide.asm.js")),
    download("pyodide.asm.wasm.bin", new DecompressionStream("gzip")),
    download("python_stdlib.zip"),
    download("pyodide-lock.json"),
    download("packages.zip"),
  ]);
  postMessage({ downloaded: true });
  // Pyodide waits for ever if its own download or compilation fails, so both are done for it.
  await WebAssembly.compile(wasm);
  self.fetch = async (url) => String(url).endsWith(".wasm")
    ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } })
    : new Response(stdlib);
  const lockFileContents = new TextDecoder().decode(lock);
  const python = await loadPyodide({ indexURL: new URL(".", location.href).href, createPyodideModule, lockFileContents });
  python.unpackArchive(packages, "zip");
  return python.pyimport("kernel").start((text, proxies) => {
    const buffers = proxies.toJs().map((bytes) => bytes.buffer);
    postMessage({ text, buffers }, buffers);
  });
}

const started = start();
onmessage = async ({ data }) => {
  try {
    (await started)(data);
  } catch (error) {
    postMessage({ failure: String(error) });
  }
};
