/** Where to cut a text near an index: after a space if there is one, and never inside a surrogate pair. */
export function cutNear(text: string, index: number): number {
  if (index <= 0) return 0
  if (index >= text.length) return text.length
  const space = text.slice(index, index + 20).search(/\s/)
  if (space >= 0) return index + space + 1
  return /[\udc00-\udfff]/.test(text.charAt(index)) ? index + 1 : index
}
