/**
 * Keeps a text until its turn as UTF-8, which is off the heap and half the size of a string with one curly quote. It is
 * given back once, so that an import holds less as it goes.
 */
export function hold(text: string): () => string {
  // Not from Buffer's pool, where each would keep 8 kB alive.
  let bytes: Buffer | undefined = Buffer.alloc(Buffer.byteLength(text))
  bytes.write(text)
  return () => {
    if (!bytes) throw new Error('This text has been taken already.')
    const held = bytes.toString()
    bytes = undefined
    return held
  }
}
