// Reads the files of recordings.py: the messages with which a lab opens.

export async function fetchRecording(address) {
  const reply = await fetch(address);
  if (!reply.ok) throw Error(`${address} is not on the server`);
  const unzipped = new Response(reply.body.pipeThrough(new DecompressionStream("gzip")));
  const bytes = new Uint8Array(await unzipped.arrayBuffer());
  const lineEnd = bytes.indexOf(10);
  const { messages, sizes, ...rest } = JSON.parse(new TextDecoder().decode(bytes.subarray(0, lineEnd)));
  const values = bytes.subarray(lineEnd + 1);
  for (let i = 3; i < values.length; i++) values[i] += values[i - 3];
  let end = 0;
  const buffers = sizes.map((own) => own.map((size) => values.slice(end, (end += size))));
  return { ...rest, messages: messages.map((message, i) => [message, buffers[i]]) };
}
