import { useMemo, type ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { compareContent } from '@/lib/content/diff/compare-content'
import type { Content } from '@/lib/content/documents/content'
import { localeName } from './locale-name'
import { ADDED_STYLE, REMOVED_STYLE, TEXT_STYLE, TextDiff } from './text-diff'

interface ContentDiffProps {
  before: Content
  after: Content
  /** What is being compared, shown beside the key. */
  caption: ReactNode
  /** All of the text is new, so it is shown plain and not marked as added. */
  whole?: boolean
}

/** Shows how two texts differ. The browser compares them, so that a hard comparison never holds up the server that has to publish on time. */
export function ContentDiff({ before, after, caption, whole }: ContentDiffProps): ReactNode {
  const groups = useMemo(() => compareContent(before, after), [before, after])
  return (
    <div className="relative flex flex-col gap-3">
      <p className="flex flex-wrap gap-x-3 gap-y-1 text-xs text-muted">
        <span className="grow">{caption}</span>
        <span aria-hidden className={whole ? 'hidden' : 'flex items-start gap-3'}>
          <span className={REMOVED_STYLE}>Removed</span>
          <span className={ADDED_STYLE}>Added</span>
        </span>
      </p>
      {groups.length === 0 && <p className="rounded-lg border p-3 text-muted">Readers would see no difference.</p>}
      {groups.map(({ locale, presence, fields }) => (
        <section key={locale ?? ''} className="rounded-lg border">
          <h3 className="flex items-center gap-2 border-b px-3 py-2 font-semibold">
            {locale ? localeName(locale) : 'Page details'}
            {presence !== 'kept' && !whole && (
              <Badge tone={presence === 'added' ? 'success' : 'danger'}>Locale {presence}</Badge>
            )}
          </h3>
          <dl className="divide-y">
            {fields.map(({ label, pieces }) => (
              <div key={label} className="grid gap-x-3 gap-y-0.5 px-3 py-2.5 sm:grid-cols-[5.5rem_minmax(0,1fr)]">
                <dt className="pt-px text-muted">{label}</dt>
                <dd>
                  {whole ? (
                    <p lang={locale ?? undefined} dir="auto" className={TEXT_STYLE}>
                      {pieces.map(({ text }) => text).join('')}
                    </p>
                  ) : (
                    <TextDiff pieces={pieces} lang={locale ?? undefined} />
                  )}
                </dd>
              </div>
            ))}
          </dl>
        </section>
      ))}
    </div>
  )
}
