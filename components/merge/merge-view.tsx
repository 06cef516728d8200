import { useDeferredValue, type ReactNode } from 'react'
import { ContentDiff } from '@/components/diff/content-diff'
import { Notice } from '@/components/ui/notice'
import type { Content } from '@/lib/content/documents/content'
import { plural } from '@/lib/platform/words'
import { OverlapChoice, type SideNames } from './overlap-choice'
import type { Settlement } from './use-settlement'

export interface MergeViewProps {
  settlement: Settlement
  names: SideNames
  /** The text that the result is compared with, and the words that say so. */
  before: Content
  caption: string
  /** Shown under the result, such as the change that is being brought in. */
  children?: ReactNode
}

/** The screen of every merge: its overlaps for a person to settle, and then the change that results. */
export function MergeView({ settlement, names, before, caption, children }: MergeViewProps): ReactNode {
  const { overlaps, choices, choose, problem } = settlement
  const result = useDeferredValue(settlement.result)
  const count = overlaps.length
  return (
    <>
      {count > 0 ? (
        <Notice tone="warning" title={plural(count, 'overlap')}>
          Both changed the same {count === 1 ? 'passage' : 'passages'}, so choose what to keep. All other changes of
          both are kept.
        </Notice>
      ) : (
        <Notice tone="success">Nothing overlaps, so the changes of both are kept.</Notice>
      )}
      {overlaps.map((overlap, index) => (
        <OverlapChoice
          key={`${index} ${overlap.offset} ${overlap.ours.length}`}
          overlap={overlap}
          position={count > 1 ? `${index + 1} of ${count}` : null}
          names={names}
          choice={choices[index]}
          onChoose={(choice) => choose(index, choice)}
        />
      ))}
      {problem && <Notice tone="danger">{problem}</Notice>}
      {result && (
        <section aria-label="Result">
          <ContentDiff before={before} after={result} caption={caption} />
        </section>
      )}
      {children && <div>{children}</div>}
    </>
  )
}
