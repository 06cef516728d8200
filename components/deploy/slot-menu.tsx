import { CalendarClock, CalendarX, Inbox } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { PreviewMenuLink } from '@/components/preview/preview-links'
import { useViewerZone } from '@/components/time/viewer-zone'
import { ActionsMenu, MenuItem, MenuLink } from '@/components/ui/menu'
import { formatInstant } from '@/lib/platform/time/format'
import { CancelSlotDialog } from './cancel-slot-dialog'
import { MoveSlotDialog } from './move-slot-dialog'

interface SlotMenuProps {
  publishAt: string
  linksToQueue?: boolean
  onMoved?: (publishAt: string) => void
}

export function SlotMenu({ publishAt, linksToQueue, onMoved }: SlotMenuProps): ReactNode {
  const { slug } = useDesk().workspace
  const [dialog, setDialog] = useState<'move' | 'cancel' | null>(null)
  const close = (): void => setDialog(null)
  return (
    <>
      <ActionsMenu label={`Actions for ${formatInstant(publishAt, useViewerZone())}`}>
        <PreviewMenuLink at={publishAt} />
        {linksToQueue && (
          <MenuLink icon={Inbox} href={`/w/${slug}/queue?tab=all&slot=${publishAt}`}>
            Show in the queue
          </MenuLink>
        )}
        <MenuItem icon={CalendarClock} onSelect={() => setDialog('move')}>
          Move slot
        </MenuItem>
        <MenuItem icon={CalendarX} destructive onSelect={() => setDialog('cancel')}>
          Cancel slot
        </MenuItem>
      </ActionsMenu>
      {dialog === 'move' && <MoveSlotDialog publishAt={publishAt} onMoved={onMoved} onClose={close} />}
      {dialog === 'cancel' && <CancelSlotDialog publishAt={publishAt} onClose={close} />}
    </>
  )
}
