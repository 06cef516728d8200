import { diffArrays } from 'diff'

export interface DiffPiece {
  kind: 'same' | 'removed' | 'added'
  text: string
}

/** The scripts that are written without spaces, for a character class. */
export const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`

/**
 * A word, a run of spaces, or one character with its marks. Scripts written without spaces go by the character, which
 * needs no dictionary and so gives the same answer in every browser.
 */
const WORD = new RegExp(
  String.raw`(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}]){1,200}|[^\S\n]+|\p{RI}{2}|[^](?:[\p{M}\p{EMod}]|\u200d[^]){0,20}`,
  'gu',
)

const LINE = /[^\n]*\n|[^\n]+/g

/**
 * Compares lines, then the words of the lines that differ. Whatever is not settled by `deadline`, on the
 * `performance.now()` clock, is given as one removal and one addition: coarser, and still complete.
 */
export function diffText(before: string, after: string, deadline: number): DiffPiece[] {
  // Half of the time is kept for words, so that a text whose lines defeat the first pass still has a chance.
  const byLine = diffBy(LINE, before, after, (performance.now() + deadline) / 2)
  return toPieces(
    byLine
      .flatMap((run) => (run.removed && run.added ? diffBy(WORD, run.removed, run.added, deadline) : run))
      .reduce(joinPhrases, []),
  )
}

/** Either text that both sides share, or a replacement. */
interface Run {
  same: string
  removed: string
  added: string
}

function diffBy(token: RegExp, removed: string, added: string, deadline: number): Run[] {
  const timeout = deadline - performance.now()
  const changes = timeout > 0 && diffArrays<string>(removed.match(token) ?? [], added.match(token) ?? [], { timeout })
  if (!changes) return [removed === added ? { same: added, removed: '', added: '' } : { same: '', removed, added }]

  const runs: Run[] = []
  for (const change of changes) {
    const kind = change.added ? 'added' : change.removed ? 'removed' : 'same'
    const last = runs.at(-1)
    if (last && !last.same && kind !== 'same') last[kind] += change.value.join('')
    else runs.push({ same: '', removed: '', added: '', [kind]: change.value.join('') })
  }
  return runs
}

/** Replacements with only a space between them read better as one phrase than as alternating words. */
function joinPhrases(runs: Run[], run: Run): Run[] {
  const [earlier, gap] = [runs.at(-2), runs.at(-1)]
  if (earlier && !earlier.same && gap?.same === ' ' && !run.same) {
    earlier.removed += ` ${run.removed}`
    earlier.added += ` ${run.added}`
    runs.pop()
  } else if (gap?.same && run.same) gap.same += run.same
  else runs.push(run)
  return runs
}

function toPieces(runs: Run[]): DiffPiece[] {
  const kinds = ['same', 'removed', 'added'] as const
  return runs.flatMap((run) => kinds.filter((kind) => run[kind]).map((kind) => ({ kind, text: run[kind] })))
}
