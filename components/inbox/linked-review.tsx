import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { RowDialog, type OpenRowDialog } from '@/components/queue/row-dialog'
import { Button, ButtonLink } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import type { ScheduleKind } from '@/lib/content/documents/pending'
import { quoted } from '@/lib/platform/words'

interface LinkedReviewProps {
  documentId: string
  kind: ScheduleKind
  onClose: () => void
}

/**
 * Opens the review that a notice links to. The link may be days old, so it also says when nothing is left to review.
 */
export function LinkedReview({ documentId, kind, onClose }: LinkedReviewProps): ReactNode {
  const { slug } = useDesk().workspace
  const { data, error } = useDeskQuery('getStanding', { documentId })
  const [opened, setOpened] = useState<OpenRowDialog | null>(null)
  const schedule = [data?.schedule, data?.takedown, data?.correction].find((each) => each?.kind === kind)

  if (opened) {
    const onOpen = (next: OpenRowDialog | null): void => (next ? setOpened(next) : onClose())
    return <RowDialog opened={opened} latest={schedule ? [schedule] : []} onOpen={onOpen} />
  }
  if (schedule && schedule.state !== 'armed') {
    setOpened({ dialog: 'review', schedule })
    return null
  }
  if (!data && !error) return null

  const title = data && quoted(schedule?.title ?? data.document.liveTitle ?? data.document.title)
  const description = !data
    ? error?.message
    : schedule
      ? `${schedule.lastAuthorizedBy.name} has authorized this since, so ${title} needs nothing more.`
      : `${title} no longer waits for this: it has been carried out or cancelled.`
  const footer = (
    <>
      {data && <ButtonLink href={`/w/${slug}/documents/${documentId}`}>Open the document</ButtonLink>}
      <Button variant="primary" onClick={onClose}>
        Close
      </Button>
    </>
  )
  return <Dialog title="Nothing to review" description={description} footer={footer} onClose={onClose} />
}
