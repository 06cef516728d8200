const BODY_CHARACTERS = 20_000

/** A stretch of a body that fits a model's context, cut between code points. */
export function bodyPart(body: string, offset: number): { body: string; nextOffset: number | null } {
  const characters = [...body]
  const end = offset + BODY_CHARACTERS
  return { body: characters.slice(offset, end).join(''), nextOffset: end < characters.length ? end : null }
}
