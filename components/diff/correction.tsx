import { useMemo, type ReactNode } from 'react'
import { isSameContent } from '@/components/editor/draft'
import { Notice } from '@/components/ui/notice'
import { carryOver } from '@/lib/content/diff/carry-over'
import type { Content } from '@/lib/content/documents/content'
import type { Comparison } from '@/lib/publishing/schedules/situation'
import { useVersionPair, VersionDiff } from './version-diff'

interface CorrectionCheck {
  /** Whether the text lacks any of the correction. That is assumed while either is loading. */
  lacking: boolean
  loading: boolean
  /** The text with as much of the correction as finds a place, if any does. */
  withFix: Content | null
}

/** Whether a text has the live page's correction, and how it would read with it. */
export function useCorrectionCheck(
  documentId: string,
  correction: Comparison | null,
  text: Content | undefined,
): CorrectionCheck {
  const isCorrected = correction !== null
  const pair = useVersionPair({ documentId, toVersionId: '', ...correction }, isCorrected).data
  return useMemo(() => {
    if (!isCorrected || !pair?.from || !text) return { lacking: isCorrected, loading: isCorrected, withFix: null }
    const { content, whole } = carryOver(pair.from, pair.to, text)
    const withFix = isSameContent(content, text) ? null : content
    return { lacking: !whole || withFix !== null, loading: false, withFix }
  }, [isCorrected, pair, text])
}

interface CorrectionProps {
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

/** Warns that a version which is about to go out would erase a correction. */
export function CorrectionWarning(props: CorrectionProps): ReactNode {
  const { lacking, name } = useLacksCorrection(props)
  return (
    lacking && (
      <Notice tone="warning" title="This would erase a correction">
        The live page was corrected, and {name.toLowerCase()} does not have that fix. Add it in the editor first.
      </Notice>
    )
  )
}

/** Shows the live page's correction in a review. `keptId` is the version that could be kept instead. */
export function CorrectionDiff({ keptId, ...props }: CorrectionProps & { keptId?: string }): ReactNode {
  const { lacking, name } = useLacksCorrection(props)
  const kept = useLacksCorrection({ ...props, versionId: keptId ?? props.versionId })
  const { documentId, correction } = props
  return (
    correction && (
      <section aria-label="Correction to the live page" className="flex flex-col gap-3 border-b pb-5">
        <Notice tone={lacking ? 'warning' : 'success'} title="The live page was corrected">
          {lacking
            ? `${name} does not have this fix, so publishing it would erase the fix. Add it in the editor first.`
            : `${name} has this fix too.`}
          {keptId && kept.lacking && ` Keeping ${kept.name.toLowerCase()} would erase it${lacking ? ' too' : ''}.`}
        </Notice>
        <VersionDiff documentId={documentId} {...correction} />
      </section>
    )
  )
}
