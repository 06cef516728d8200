import { EyeOff, Package, PenLine, Plus, Replace, X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { nameOfStop } from '@/components/schedule/stop-wording'
import { Button } from '@/components/ui/button'
import { Menu, MenuItem } from '@/components/ui/menu'
import type { DocumentView } from '@/lib/content/documents/document-view'
import type { TimelineStop } from '@/lib/editing/documents/get-timeline'
import { isPending } from '@/lib/editing/documents/suspended-stops'
import { quoted } from '@/lib/platform/words'
import { whyNoTakedown } from '@/lib/publishing/schedules/obstacles'
import { UseDraftDialog } from './release-dialogs'
import { useEditorFlow } from './use-flow'
import { useEditorSession } from './use-session'

/** The ways in which a page joins a release, or leaves the one that is open. */
export function ReleaseMenu({ document }: { document: DocumentView }): ReactNode {
  const { can, draft, stop, timeline } = useEditorSession()
  const flow = useEditorFlow()
  const [replacing, setReplacing] = useState<TimelineStop | null>(null)
  if (!can('update') && !can('publish')) return null

  const isIn = timeline.some(({ id }) => id === stop?.id)
  const scheduled = timeline.some((each) => isPending(each) && each.versionId)
  const hasOwnDraft = !stop && can('publish') && timeline.at(-1)?.role === 'draft'
  const older = timeline.filter(
    ({ role, pinsDraft, versionNumber }) =>
      hasOwnDraft &&
      role === 'release' &&
      !pinsDraft &&
      versionNumber !== null &&
      versionNumber < document.versionNumber,
  )
  const trigger = (
    <Button variant="ghost" aria-label="Releases" className="px-2">
      <Package />
      <span className="max-xl:hidden">Releases</span>
    </Button>
  )
  return (
    <>
      <Menu trigger={trigger}>
        {!stop && can('publish') && (
          <MenuItem
            icon={Plus}
            unavailable={!draft && document.status === 'published' && 'It has no unpublished changes.'}
            onSelect={() => flow.begin('add_to_release')}
          >
            Add the draft to a release
          </MenuItem>
        )}
        {older.map((each) => (
          <MenuItem
            key={each.id}
            icon={Replace}
            unavailable={draft && 'Save your changes first.'}
            onSelect={() => setReplacing(each)}
          >
            Use the draft in {nameOfStop(each)}
          </MenuItem>
        ))}
        {can('update') && (
          <MenuItem icon={PenLine} onSelect={() => flow.open('edit_in_release')}>
            Edit in {stop?.release ? 'another' : 'a'} release
          </MenuItem>
        )}
        {can('publish') && (
          <MenuItem
            icon={EyeOff}
            unavailable={whyNoTakedown({ live: document.liveVersionId !== null, scheduled })}
            onSelect={() => flow.open('takedown_in_release')}
          >
            Take the page down in a release
          </MenuItem>
        )}
        {stop?.release && isIn && (
          <MenuItem
            icon={X}
            unavailable={stop.release.actions.edit?.unavailable}
            onSelect={() => flow.open('take_out')}
          >
            Take out of {quoted(stop.release.name)}
          </MenuItem>
        )}
      </Menu>
      {replacing && <UseDraftDialog document={document} stop={replacing} onClose={() => setReplacing(null)} />}
    </>
  )
}
