import { Archive, Ellipsis, EyeOff, ScrollText, Send, Trash2, Undo2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { readsAudit } from '@/components/shell/screens'
import { Button } from '@/components/ui/button'
import { Menu, MenuItem, MenuLink } from '@/components/ui/menu'
import type { DocumentView } from '@/lib/content/document-view'
import { whyUnpublishable } from '@/lib/content/status'
import { WOULD_CANCEL } from './status-menu'
import { useFlow } from './use-flow'
import { useSession } from './use-session'

export function MoreMenu({ document }: { document: DocumentView }): ReactNode {
  const { can, draft, schedule, mayEdit, collection, discard } = useSession()
  const flow = useFlow()
  const desk = useDesk()
  if (!mayEdit && !can('changeStatus') && !can('delete') && !readsAudit(desk)) return null

  const live = document.liveVersionId !== null
  const forPublishers =
    !can('publish') &&
    (live ? 'Only someone who may publish can take a page down.' : document.scheduled && WOULD_CANCEL)

  const trigger = (
    <Button variant="ghost" size="icon" aria-label="More actions">
      <Ellipsis />
    </Button>
  )
  return (
    <Menu trigger={trigger}>
      {mayEdit && (
        <MenuItem icon={Undo2} unavailable={!draft && 'Everything is saved.'} onSelect={discard}>
          Discard changes
        </MenuItem>
      )}
      {readsAudit(desk) && (
        <MenuLink icon={ScrollText} href={`/w/${desk.workspace.slug}/audit?document=${document.id}`}>
          Audit log
        </MenuLink>
      )}
      {schedule && (
        <MenuItem
          icon={Send}
          unavailable={whyUnpublishable('approved', collection)}
          onSelect={() => flow.begin('publish_now')}
        >
          Publish now
        </MenuItem>
      )}
      {live && can('publish') && (
        <MenuItem icon={EyeOff} onSelect={() => flow.open('unpublish')}>
          Unpublish
        </MenuItem>
      )}
      {can('changeStatus') && document.status !== 'archived' && (
        <MenuItem icon={Archive} unavailable={forPublishers} onSelect={() => flow.open('archive')}>
          Archive
        </MenuItem>
      )}
      {can('delete') && (
        <MenuItem icon={Trash2} destructive unavailable={forPublishers} onSelect={() => flow.open('delete')}>
          Delete
        </MenuItem>
      )}
    </Menu>
  )
}
