import { CalendarSearch, Columns3 } from 'lucide-react'
import { useMemo, useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useReadNow } from '@/components/time/clock'
import { Button } from '@/components/ui/button'
import { ConfirmDialog } from '@/components/ui/confirm-dialog'
import { EmptyState } from '@/components/ui/empty-state'
import { bringIntoView } from '@/components/ui/focus'
import { Notice } from '@/components/ui/notice'
import { SkeletonRows } from '@/components/ui/skeleton'
import { plural, quoted } from '@/lib/platform/words'
import { DATE_ORDERS, type DateOrder } from '@/lib/transfer/import/options'
import type { ImportResult, TableLayout } from '@/lib/transfer/import/result'
import type { ImportProblem } from './answer'
import { withChange } from './choices'
import { ItemList } from './item-list'
import type { OptionsProps } from './options-panel'
import { ProgressBar } from './progress-bar'
import { Questions } from './questions'
import { ORDER_NAMES, readInBothOrders, summarizeImport, whyNothingToImport } from './wording'

interface PreviewPaneProps extends OptionsProps {
  onConfirm: (previewed: ImportResult) => void
  /** Shown above the preview. */
  children: ReactNode
}

export function PreviewPane({ onConfirm, children, ...optionsProps }: PreviewPaneProps): ReactNode {
  const { name, preview, choices, onChoices } = optionsProps
  const { answer, lastResult, progress } = preview
  const { built } = useDesk()
  const readNow = useReadNow()
  const [confirming, setConfirming] = useState(false)
  const { result, error } = answer ?? {}
  const nothing = result && whyNothingToImport(result)
  const sentence = useMemo(() => result && summarizeImport(result, built, readNow()), [result, built, readNow])

  return (
    <section aria-label="Preview" className="flex min-w-0 grow flex-col">
      <div className="flex flex-col gap-4 p-4 md:px-6">
        {children}
        {error ? (
          <PreviewProblem {...optionsProps} problem={error} />
        ) : (
          <div className="flex min-h-11 items-start gap-x-6 gap-y-3 max-sm:flex-col">
            {result ? (
              <div role="status" className="min-w-0 grow">
                <h2 className="text-base font-semibold">{nothing ? 'Nothing to import' : 'Preview'}</h2>
                <p className="mt-0.5 text-pretty text-muted">{nothing ?? sentence}</p>
              </div>
            ) : (
              <ProgressBar label={lastResult ? 'Updating the preview' : 'Reading the file'} progress={progress} />
            )}
            <Button
              variant="primary"
              unavailable={result ? nothing : 'The preview is not ready yet.'}
              onClick={() => setConfirming(true)}
            >
              Import…
            </Button>
          </div>
        )}
        <Questions
          items={error ? undefined : lastResult?.items}
          stale={!answer}
          choices={choices}
          onChoices={onChoices}
        />
      </div>
      {!error && (lastResult ? <ItemList result={lastResult} stale={!result} /> : <SkeletonRows />)}
      {confirming && result && (
        <ConfirmDialog
          title={`Import ${quoted(name)}?`}
          description={sentence}
          confirmLabel="Import"
          onConfirm={() => onConfirm(result)}
          onClose={() => setConfirming(false)}
        >
          {result.counts.error > 0 && (
            <Notice tone="warning">
              {plural(result.counts.error, 'row with an error', 'rows with errors')} will be left out.
            </Notice>
          )}
        </ConfirmDialog>
      )}
    </section>
  )
}

function PreviewProblem({
  problem,
  preview,
  choices,
  onChoices,
}: OptionsProps & { problem: ImportProblem }): ReactNode {
  const { asks, table, message, code } = problem
  if (asks === 'dateOrder') {
    return <DateOrderQuestion table={table} onAnswer={(dateOrder) => onChoices(withChange(choices, { dateOrder }))} />
  }
  if (asks === 'columns') {
    return (
      <div role="status" className="flex">
        <EmptyState icon={Columns3} title="Which column is which?">
          Under Columns, choose the one with the dates, and one with the titles, slugs or paths.
        </EmptyState>
      </div>
    )
  }
  const mayRetry = !['VALIDATION', 'TOO_LARGE'].includes(code)
  return (
    <Notice
      tone="danger"
      title="There is no preview"
      actions={mayRetry && <Button onClick={preview.again}>Try again</Button>}
    >
      {message}
    </Notice>
  )
}

interface DateOrderQuestionProps {
  table?: TableLayout
  onAnswer: (order: DateOrder) => void
}

function DateOrderQuestion({ table, onAnswer }: DateOrderQuestionProps): ReactNode {
  const example = readInBothOrders(table?.examples[table.headers.indexOf(table.columns.date ?? '')])
  const answers = DATE_ORDERS.map((order) => (
    <Button key={order} onClick={() => onAnswer(order)}>
      {ORDER_NAMES[order]}: {example[order]}
    </Button>
  ))
  return (
    <div ref={bringIntoView} role="status" className="flex">
      <EmptyState icon={CalendarSearch} title="Does the day or the month come first?" action={answers}>
        The dates in this file do not settle it. Which day is {example.written}?
      </EmptyState>
    </div>
  )
}
