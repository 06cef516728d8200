import { useMemo, type ReactNode } from 'react'
import { Notice } from '@/components/ui/notice'
import { bringsNothing, mergeContent, type Merged } from '@/lib/content/diff/merge-content'
import type { Content } from '@/lib/content/documents/content'
import type { Comparison } from '@/lib/publishing/schedules/situation'
import { useVersionPair } from './version-diff'

interface CorrectionCheck {
  /** Whether the text lacks any of the change. That is assumed while either is loading. */
  lacking: boolean
  /** The text with the change brought in, once both have loaded. */
  merged?: Merged
}

/** Whether a text has a change to what comes before it, such as a correction, and how it would read with it. */
export function useCorrectionCheck(
  documentId: string,
  correction: Comparison | null,
  text: Content | undefined,
): CorrectionCheck {
  const isCorrected = correction !== null
  const pair = useVersionPair({ documentId, toVersionId: '', ...correction }, isCorrected).data
  return useMemo(() => {
    if (!isCorrected || !pair || !text) return { lacking: isCorrected }
    const merged = mergeContent({ base: pair.from, ours: text, theirs: pair.to })
    return { lacking: !bringsNothing(merged, text), merged }
  }, [isCorrected, pair, text])
}

export interface CorrectionProps {
  documentId: string
  correction: Comparison | null
  /** The version that is about to go out. */
  versionId: string
}

export function useLacksCorrection({ documentId, correction, versionId }: CorrectionProps): {
  lacking: boolean
  name: string
} {
  const version = useVersionPair({ documentId, toVersionId: versionId, whole: true }, correction !== null).data?.to
  const name = version ? `Version ${version.number}` : 'This version'
  return { lacking: useCorrectionCheck(documentId, correction, version).lacking, name }
}

/** Warns that a version which is about to go out would erase a change. */
export function CorrectionWarning(props: CorrectionProps): ReactNode {
  const { lacking, name } = useLacksCorrection(props)
  return (
    lacking && (
      <Notice tone="warning" title="This would erase a change">
        {name} was written before a change to this page, such as a correction or an undo, and does not have it. Bring
        the change in first, in the editor.
      </Notice>
    )
  )
}
