import type { ReactNode } from 'react'
import { Outcome, OutcomeList } from '@/components/list/outcome'

interface SkippedPagesProps {
  skipped: number
  reasons: { documentId: string; title: string | null; reason: string }[]
}

/** The pages that work on many of them left out, each with why. */
export function SkippedPages({ skipped, reasons }: SkippedPagesProps): ReactNode {
  return (
    <>
      <OutcomeList label="Skipped pages">
        {reasons.map(({ documentId, title, reason }) => (
          <Outcome key={documentId} title={title ?? 'Unknown document'} skipped={reason} />
        ))}
      </OutcomeList>
      {skipped > reasons.length && (
        <p className="text-muted">And {(skipped - reasons.length).toLocaleString('en')} more.</p>
      )}
    </>
  )
}
