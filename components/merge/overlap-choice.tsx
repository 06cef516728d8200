import { useId, useMemo, useState, type ReactNode } from 'react'
import { localeName } from '@/components/diff/locale-name'
import { TEXT_STYLE, TextDiff } from '@/components/diff/text-diff'
import { Radio } from '@/components/ui/checkbox'
import { cn } from '@/components/ui/cn'
import { CONTROL_STYLE } from '@/components/ui/input'
import { diffText } from '@/lib/content/diff/diff-text'
import type { Choice, Overlap } from '@/lib/content/diff/merge-content'
import type { LocaleContent } from '@/lib/content/documents/content'

/** What the two sides of a merge are called, such as `Yours` and `Version 4`. */
export type SideNames = Record<'ours' | 'theirs', string>

const FIELDS: Record<Overlap['field'], string> = {
  path: 'Path',
  byline: 'Byline',
  leadImage: 'Lead image',
  locale: 'Whole locale',
  title: 'Title',
  summary: 'Summary',
  body: 'Body',
  fields: 'Extra fields',
}

/** A longer side is shown as its differences, with the rest folded. */
const LONGEST_WHOLE = 400
const DIFF_MS = 50

interface OverlapChoiceProps {
  overlap: Overlap
  /** Such as `2 of 3`. */
  position: string | null
  names: SideNames
  choice: Choice | undefined
  onChoose: (choice: Choice) => void
}

/** One overlap among the words around it, with the choice of either side or of other text. */
export function OverlapChoice({ overlap, position, names, choice, onChoose }: OverlapChoiceProps): ReactNode {
  const { field, locale, key, base, ours, theirs, format } = overlap
  const group = useId()
  const [own, setOwn] = useState({ text: ours, chosen: false })
  const isAdded = !base && (field === 'body' || field === 'summary')
  const both = isAdded && join(ours, theirs)
  const writes = typeof choice === 'object' && own.chosen
  const place = [locale && localeName(locale), FIELDS[field], ...key].filter(Boolean).join(' › ')

  function write(text: string): void {
    setOwn({ text, chosen: true })
    onChoose({ text })
  }
  function takeBoth(text: string): void {
    setOwn({ ...own, chosen: false })
    onChoose({ text })
  }

  return (
    <div role="radiogroup" aria-labelledby={`${group}-place`} className="rounded-lg border">
      <h3 id={`${group}-place`} className="flex justify-between gap-3 border-b px-3 py-2 font-semibold">
        <bdi className="min-w-0 wrap-anywhere">{place}</bdi>{' '}
        {position && <span className="shrink-0 font-normal text-muted">{position}</span>}
      </h3>
      <div className="divide-y">
        {base && base.length <= LONGEST_WHOLE && field !== 'locale' && (
          <Row label={<span className="pl-6 text-muted">It was</span>}>
            <Passage overlap={overlap} side="base" />
          </Row>
        )}
        {(['ours', 'theirs'] as const).map((side) => (
          <Row
            key={side}
            label={
              <Radio
                name={group}
                aria-describedby={`${group}-${side}`}
                checked={choice === side}
                onChange={() => onChoose(side)}
              >
                {names[side]}
              </Radio>
            }
          >
            <div id={`${group}-${side}`}>
              <Passage overlap={overlap} side={side} />
            </div>
          </Row>
        ))}
        {both && (
          <Row
            label={
              <Radio name={group} checked={typeof choice === 'object' && !writes} onChange={() => takeBoth(both)}>
                Both, in that order
              </Radio>
            }
          />
        )}
        {field !== 'locale' && (
          <Row
            label={
              <Radio name={group} checked={writes} onChange={() => write(own.text)}>
                Other text
              </Radio>
            }
          >
            {writes && (
              <textarea
                aria-label={format === 'json' ? 'The value to keep, as JSON' : 'The text to keep'}
                lang={locale ?? undefined}
                dir="auto"
                value={own.text}
                onChange={(event) => write(event.target.value)}
                className={cn(CONTROL_STYLE, 'block field-sizing-content h-auto max-h-64 min-h-16 py-1.5 text-base')}
              />
            )}
          </Row>
        )}
      </div>
    </div>
  )
}

/** Two additions at one place mostly bring their own spacing. */
function join(first: string, second: string): string {
  return /\s/.test(first.slice(-1) + second.charAt(0)) ? first + second : `${first} ${second}`
}

function Row({ label, children }: { label: ReactNode; children?: ReactNode }): ReactNode {
  return (
    <div className="grid gap-x-3 gap-y-1 px-3 py-2.5 has-checked:bg-hover sm:grid-cols-[11rem_minmax(0,1fr)]">
      <div className="pt-px wrap-anywhere">{label}</div>
      {children && <div className="min-w-0 max-sm:pl-6">{children}</div>}
    </div>
  )
}

function Passage({ overlap, side }: { overlap: Overlap; side: 'base' | 'ours' | 'theirs' }): ReactNode {
  const { field, locale, before, after } = overlap
  const [base, text] = useMemo(
    () => [overlap.base, overlap[side]].map((each) => (field === 'locale' ? readable(each) : each)) as [string, string],
    [overlap, side, field],
  )
  const pieces = useMemo(
    () => (text && Math.max(text.length, base.length) > LONGEST_WHOLE ? differences(base, text) : null),
    [base, text],
  )
  const lang = locale ?? undefined
  if (pieces) return <TextDiff pieces={pieces} lang={lang} />
  return (
    <p lang={lang} dir="auto" className={cn(TEXT_STYLE, 'text-muted')}>
      {before}
      {text ? (
        <mark className={cn('rounded-xs text-ink', side === 'base' ? 'bg-pressed' : 'bg-warning-soft font-medium')}>
          {text.trim() ? text : text.replaceAll('\n', '↵\n')}
        </mark>
      ) : (
        <i lang="en" className="mx-0.5 rounded-xs bg-warning-soft px-1 text-ink">
          removed
        </i>
      )}
      {after}
    </p>
  )
}

function differences(base: string, text: string): ReturnType<typeof diffText> {
  return diffText(base, text, performance.now() + DIFF_MS)
}

function readable(localeJson: string): string {
  if (!localeJson) return ''
  const { title, summary, body } = JSON.parse(localeJson) as LocaleContent
  return [title, summary, body].filter(Boolean).join('\n\n')
}
