import { useMemo, useState } from 'react'
import type { Choice, Merged, Overlap } from '@/lib/content/diff/merge-content'
import { requireSavable, settleOverlaps } from '@/lib/content/diff/settle-overlaps'
import type { Content } from '@/lib/content/documents/content'
import { Refusal } from '@/lib/platform/refusal'
import { plural } from '@/lib/platform/words'

/** A merge, and what a person has chosen for its overlaps so far. */
export interface Settlement {
  overlaps: Overlap[]
  choices: (Choice | undefined)[]
  choose: (index: number, choice: Choice) => void
  /** Null while the merge is loading, an overlap has no choice, or there is a `problem`. */
  result: Content | null
  problem: string | null
  /** Why there is no result. */
  unavailable: string | null
}

const NO_CHOICES: Settlement['choices'] = []

/** Nothing is chosen at first, and choices are dropped when the overlaps change. With `saves`, the result must be valid. */
export function useSettlement(merged: Merged | undefined, { saves = false } = {}): Settlement {
  const overlaps = merged?.overlaps ?? []
  const [chosen, setChosen] = useState({ among: merged?.overlaps, choices: NO_CHOICES })
  const choices = chosen.among === overlaps ? chosen.choices : NO_CHOICES
  const left = overlaps.filter((_, index) => !choices[index]).length

  const { result, problem } = useMemo(() => {
    if (!merged || left > 0) return { result: null, problem: null }
    try {
      const settled = settleOverlaps(merged, choices)
      return { result: saves ? requireSavable(settled) : settled, problem: null }
    } catch (error) {
      if (error instanceof Refusal) return { result: null, problem: error.message }
      throw error
    }
  }, [merged, choices, left, saves])

  return {
    overlaps,
    choices,
    choose: (at, choice) =>
      setChosen({ among: overlaps, choices: overlaps.map((_, index) => (index === at ? choice : choices[index])) }),
    result,
    problem,
    unavailable: !merged
      ? 'The changes have not loaded yet.'
      : left > 0
        ? `Choose what to keep in ${plural(left, 'overlap')} first.`
        : problem,
  }
}
