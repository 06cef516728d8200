import { useMemo, type ReactNode } from 'react'
import { Checkbox } from '@/components/ui/checkbox'
import type { ImportItem } from '@/lib/transfer/import/result'
import { questionsFor, withChange, type AskedQuestion, type Choices } from './choices'
import { questionWording } from './wording'

interface QuestionsProps {
  /** The preview's rows, if there is a preview. */
  items?: ImportItem[]
  /** The rows come from the preview before the one that is loading. */
  stale: boolean
  choices: Choices
  onChoices: (choices: Choices) => void
}

/** Checkboxes for what an import does only on request: back-dating, approving and planning. */
export function Questions({ items, stale, choices, onChoices }: QuestionsProps): ReactNode {
  const questions = useMemo(() => questionsFor(choices, items ?? [], stale), [choices, items, stale])
  if (questions.length === 0) return null

  function answer({ question, rows }: AskedQuestion, yes: boolean): void {
    onChoices({ ...withChange(choices, { [question]: yes }), ticked: { question, rows } })
  }

  return (
    <div role="group" aria-label="Questions" className="flex flex-col gap-2.5 rounded-lg border bg-raised px-3 py-2.5">
      {questions.map((asked) => {
        const { label, hint } = questionWording(asked)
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
