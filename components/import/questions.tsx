'use client'

import { useMemo, type ReactNode } from 'react'
import { Checkbox } from '@/components/ui/checkbox'
import type { ImportItem } from '@/lib/transfer/import/result'
import { questionsFor, withChange, type Asked, type Choices } from './choices'
import { wordsFor } from './wording'

interface QuestionsProps {
  /** Absent where there is no preview. */
  items?: ImportItem[]
  /** The items are those of the preview before. */
  stale: boolean
  choices: Choices
  onChoices: (choices: Choices) => void
}

/** What an import does only when it is asked to. */
export function Questions({ items, stale, choices, onChoices }: QuestionsProps): ReactNode {
  const questions = useMemo(() => questionsFor(choices, items ?? [], stale), [choices, items, stale])
  if (questions.length === 0) return null

  function answer({ question, rows }: Asked, yes: boolean): void {
    onChoices({ ...withChange(choices, { [question]: yes }), ticked: { question, rows } })
  }

  return (
    <div role="group" aria-label="Questions" className="flex flex-col gap-2.5 rounded-lg border bg-raised px-3 py-2.5">
      {questions.map((asked) => {
        const { label, hint } = wordsFor(asked)
        return (
          <Checkbox
            key={asked.question}
            checked={choices.set[asked.question] ?? false}
            onChange={(event) => answer(asked, event.target.checked)}
          >
            <span className="mr-1 font-medium">{label}</span> <span className="text-muted">{hint}</span>
          </Checkbox>
        )
      })}
    </div>
  )
}
