import { Archive, ArrowUpRight, CalendarOff, EyeOff, PenLine, ScrollText, Send, Trash2, Undo2 } from 'lucide-react'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { publishNowLabel, useWaitsFor } from '@/components/schedule/waits-for'
import { ActionsMenu, MenuItem, MenuLink } from '@/components/ui/menu'
import type { DocumentView } from '@/lib/content/documents/document-view'
import { mayReadAudit } from '@/lib/identity/access/permissions'
import { whyBlocked, whyNoTakedown } from '@/lib/publishing/schedules/obstacles'
import { liveAddress } from './live-link'
import { WOULD_CANCEL } from './status-menu'
import { correctionAddress } from './stop-address'
import { useEditorFlow } from './use-flow'
import { useEditorSession } from './use-session'

export function MoreMenu({ document }: { document: DocumentView }): ReactNode {
  const { can, draft, schedule, takedown, correction, mayEdit, collection, discard, stop } = useEditorSession()
  const flow = useEditorFlow()
  const desk = useDesk()
  const waits = useWaitsFor(collection)
  if (!mayEdit && !mayReadAudit(desk) && (stop || (!can('changeStatus') && !can('delete')))) return null

  const live = document.liveVersionId !== null
  const forPublishers =
    !can('publish') &&
    (live ? 'Only someone who may publish can unpublish a page.' : document.scheduled && WOULD_CANCEL)

  const obstacle = whyBlocked('approved', collection, { correct: correction, unpublish: takedown })

  return (
    <ActionsMenu label="More actions">
      {mayEdit && (
        <MenuItem icon={Undo2} unavailable={!draft && 'Everything is saved.'} onSelect={discard}>
          Discard changes
        </MenuItem>
      )}
      {mayReadAudit(desk) && (
        <MenuLink icon={ScrollText} href={`/w/${desk.workspace.slug}/audit?document=${document.id}`}>
          Audit log
        </MenuLink>
      )}
      {schedule && !stop && (
        <MenuItem icon={Send} unavailable={obstacle} onSelect={() => flow.begin('publish_now')}>
          {publishNowLabel(waits)}
        </MenuItem>
      )}
      {document.livePath !== null && (stop || document.releases.length > 0) && (
        <MenuLink
          icon={ArrowUpRight}
          href={liveAddress(desk.workspace.slug, document.collection, document.livePath)}
          target="_blank"
        >
          View live page
        </MenuLink>
      )}
      {live && can('publish') && can('update') && (
        <MenuLink icon={PenLine} href={correctionAddress(desk.workspace.slug, document.id)}>
          Correct live page
        </MenuLink>
      )}
      {can('publish') && !takedown && !stop && (
        <MenuItem
          icon={CalendarOff}
          unavailable={whyNoTakedown({ live, scheduled: Boolean(schedule ?? correction) })}
          onSelect={() => flow.open('takedown')}
        >
          Schedule takedown
        </MenuItem>
      )}
      {live && can('publish') && !stop && (
        <MenuItem icon={EyeOff} onSelect={() => flow.open('unpublish')}>
          Unpublish
        </MenuItem>
      )}
      {can('changeStatus') && document.status !== 'archived' && !stop && (
        <MenuItem icon={Archive} unavailable={forPublishers} onSelect={() => flow.open('archive')}>
          Archive
        </MenuItem>
      )}
      {can('delete') && !stop && (
        <MenuItem
          icon={Trash2}
          destructive
          unavailable={
            forPublishers ||
            (!can('publish') &&
              document.releases.length > 0 &&
              'It is in a release, so only someone who may publish can delete it.')
          }
          onSelect={() => flow.open('delete')}
        >
          Delete
        </MenuItem>
      )}
    </ActionsMenu>
  )
}
