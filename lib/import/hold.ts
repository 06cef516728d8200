/** Keeps a text until its turn as UTF-8, which is off the heap and half the size of a string with one curly quote. */
export function hold(text: string): () => string {
  // Not from Buffer's pool, where each would keep 8 kB alive.
  const bytes = Buffer.alloc(Buffer.byteLength(text))
  bytes.write(text)
  return () => bytes.toString()
}
