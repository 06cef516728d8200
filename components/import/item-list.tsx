import { useMemo, useRef, useState, type ReactNode } from 'react'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { Pager } from '@/components/ui/pager'
import { HeadCell, Table } from '@/components/ui/table'
import { Tabs } from '@/components/ui/tabs'
import { plural } from '@/lib/platform/words'
import type { ImportResult, Outcome } from '@/lib/transfer/import/result'
import { ItemRow } from './item-row'
import { lookOf, OUTCOME_ORDER } from './outcomes'

const PAGE_ROWS = 50

type Tab = Outcome | 'all'

/** A preview's or a result's warnings, counts and rows. `stale` dims it while a newer one is on its way. */
export function ItemList({ result, stale = false }: { result: ImportResult; stale?: boolean }): ReactNode {
  const { counts, dryRun, warnings } = result
  const top = useRef<HTMLDivElement>(null)
  const [place, setPlace] = useState<{ tab: Tab; start: number }>({ tab: 'all', start: 0 })
  const tab = place.tab !== 'all' && counts[place.tab] > 0 ? place.tab : 'all'
  const items = useMemo(() => result.items.filter(({ outcome }) => tab === 'all' || outcome === tab), [result, tab])
  const start = tab === place.tab && place.start < items.length ? place.start : 0
  const end = start + PAGE_ROWS
  const page = { items: items.slice(start, end), total: items.length, nextCursor: end < items.length ? `${end}` : null }

  const tabs = [
    { value: 'all' as Tab, label: 'All', count: result.items.length },
    ...OUTCOME_ORDER.filter((value) => counts[value] > 0).map((value) => ({
      value,
      label: value === 'error' ? <span className="text-danger">Errors</span> : lookOf(value, dryRun).label,
      count: counts[value],
    })),
  ]
  const head = (
    <>
      <HeadCell className="w-14 pr-0 md:w-18">{result.table ? 'Row' : 'No.'}</HeadCell>
      <HeadCell>Title</HeadCell>
      <HeadCell className="w-42 @max-2xl:hidden">Outcome</HeadCell>
      <HeadCell className="w-54 @max-2xl:hidden">Time</HeadCell>
    </>
  )

  function turn(cursor: string | null): void {
    setPlace({ tab, start: Number(cursor) })
    top.current?.scrollIntoView()
  }

  return (
    <div ref={top} aria-busy={stale} inert={stale} className="@container scroll-mt-14 aria-busy:opacity-40">
      <div className="flex flex-col gap-2 px-4 pb-2 empty:hidden md:px-6">
        {counts.error > 0 && (
          <Notice
            tone="danger"
            actions={
              <Button size="sm" onClick={() => setPlace({ tab: 'error', start: 0 })}>
                Show errors
              </Button>
            }
          >
            {plural(counts.error, 'row')} {dryRun ? 'cannot' : 'could not'} be imported. Mend the file and import it
            again: nothing is added twice.
          </Notice>
        )}
        {warnings.length > 0 && (
          <Notice tone="warning">
            {warnings.map((warning, index) => (
              <p key={index} className="not-first:mt-1">
                {warning}
              </p>
            ))}
          </Notice>
        )}
      </div>
      {items.length > 0 && (
        <Tabs
          label="Outcome"
          tabs={tabs}
          value={tab}
          onChange={(next) => setPlace({ tab: next, start: 0 })}
          className="px-4 md:px-6"
        >
          <Table label={dryRun ? 'Preview' : 'Result'} head={head}>
            {page.items.map((item, index) => (
              <ItemRow key={start + index} item={item} result={result} />
            ))}
          </Table>
          <Pager page={page} noun="row" cursor={start > 0 ? `${start}` : null} onCursor={turn} />
        </Tabs>
      )}
    </div>
  )
}
