import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { CollectionFilter } from '@/components/list/filters'
import { DownloadButton } from '@/components/ui/download-button'
import { Card } from '@/components/ui/page-layout'
import { mayPublishAnywhere } from '@/lib/identity/access/permissions'

export function ExportCard(): ReactNode {
  const desk = useDesk()
  const [collection, setCollection] = useState<string | null>(null)
  const base = `/w/${desk.workspace.slug}/import`

  return (
    <Card aria-label="Export" className="flex flex-col gap-4">
      <h2 className="text-base font-semibold">Export</h2>
      <ExportOption
        title="Documents"
        about="A zip of Markdown files with their images and schedules. It imports back to the same text and times."
      >
        <CollectionFilter any="All collections" value={collection} onChange={setCollection} />
        <DownloadButton
          label="Export zip"
          href={`${base}/export.zip${collection ? `?${new URLSearchParams({ collection })}` : ''}`}
          unavailable={desk.collections.length === 0 && 'There is no collection here that you may read.'}
        />
      </ExportOption>
      <hr />
      <ExportOption title="Schedule" about="What is due to go out and when, as a CSV file for a spreadsheet.">
        <DownloadButton
          label="Export CSV"
          href={`${base}/schedule.csv`}
          unavailable={!mayPublishAnywhere(desk) && 'Only someone who may publish can see the schedule.'}
        />
      </ExportOption>
    </Card>
  )
}

function ExportOption({ title, about, children }: { title: string; about: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex flex-wrap items-center gap-x-6 gap-y-2">
      <div className="grow basis-72">
        <h3 className="font-medium">{title}</h3>
        <p className="text-muted">{about}</p>
      </div>
      <div className="flex flex-wrap gap-2">{children}</div>
    </div>
  )
}
