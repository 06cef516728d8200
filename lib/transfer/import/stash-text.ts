/**
 * Stores a text as UTF-8, which is off the heap and half the size of a string with one curly quote. The function
 * returned gives it back once and frees it, so that an import needs less memory as it goes.
 */
export function stashText(text: string): () => string {
  // Buffer.from would use the shared pool, where each text would keep 8 kB alive.
  let bytes: Buffer | undefined = Buffer.alloc(Buffer.byteLength(text))
  bytes.write(text)
  return () => {
    if (!bytes) throw new Error('This text has been taken already.')
    const stashed = bytes.toString()
    bytes = undefined
    return stashed
  }
}
