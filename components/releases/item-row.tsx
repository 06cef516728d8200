import { CircleAlert, FileText, Info, PenLine, X } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { editorAddress } from '@/components/editor/stop-address'
import { cn } from '@/components/ui/cn'
import { ActionsMenu, MenuItem, MenuLink } from '@/components/ui/menu'
import { ChangeBadge, ItemDiff, ItemToggle } from './item-changes'
import { ProblemRemedies, SuspensionRemedies, type ItemProps } from './item-remedies'
import { suspensionOf } from './wording'

/** One of a release's pages: what readers would see change, and each of its problems beside its remedies. */
export function ItemRow(props: ItemProps): ReactNode {
  const { release, item, onOpen } = props
  const { slug } = useDesk().workspace
  const [isOpen, setOpen] = useState(false)
  const { documentId, title, path, collectionName, versionNumber, action, change, lastError, problems } = item
  const suspension = suspensionOf(item)
  const { edit } = release.actions
  const hasRemarks = Boolean(suspension ?? lastError) || problems.length > 0

  return (
    <li data-row className="border-b">
      <div className="relative flex h-11 items-center gap-3 pr-2 pl-4 hover:bg-hover md:pr-4 md:pl-6">
        <ItemToggle data-row-title title={title} isOpen={isOpen} onClick={() => setOpen(!isOpen)} />
        <span className="min-w-0 grow basis-0 truncate text-xs text-faint">
          <span className="max-md:hidden">
            <bdi>{collectionName}</bdi> / <bdi>{path}</bdi>
          </span>
        </span>
        {versionNumber && (
          <span className="shrink-0 text-xs text-faint tabular-nums max-sm:hidden">Version {versionNumber}</span>
        )}
        <span className="flex shrink-0 sm:w-24">
          <ChangeBadge change={change} />
        </span>
        <ActionsMenu label={`Actions for ${title}`}>
          {edit && action === 'publish' && (
            <MenuLink icon={PenLine} href={editorAddress(slug, documentId, { release: release.id })}>
              Edit in this release
            </MenuLink>
          )}
          <MenuLink icon={FileText} href={editorAddress(slug, documentId)}>
            Open the page
          </MenuLink>
          {edit && (
            <MenuItem icon={X} destructive {...edit} onSelect={() => onOpen('remove')}>
              Take it out
            </MenuItem>
          )}
        </ActionsMenu>
      </div>
      {hasRemarks && (
        <ul
          aria-label={`Problems of ${title}`}
          className="flex flex-col gap-1.5 pr-4 pb-2.5 pl-10.5 md:pr-6 md:pl-12.5"
        >
          {suspension && (
            <Remark holds message={suspension}>
              <SuspensionRemedies {...props} />
            </Remark>
          )}
          {lastError && <Remark holds message={lastError} />}
          {problems.map(({ code, blocks, message }) => (
            <Remark key={code + message} holds={blocks} message={message}>
              <ProblemRemedies {...props} code={code} />
            </Remark>
          ))}
        </ul>
      )}
      {isOpen && (
        <div className="max-w-5xl px-4 pt-1 pb-4 md:pr-6 md:pl-12.5">
          <ItemDiff item={item} />
        </div>
      )}
    </li>
  )
}

/** `holds` says whether it keeps the release from going out, or only warns. */
function Remark({ holds, message, children }: { holds: boolean; message: string; children?: ReactNode }): ReactNode {
  const Icon = holds ? CircleAlert : Info
  return (
    <li className="flex min-h-7 flex-wrap items-center gap-x-3 gap-y-1.5">
      <p className={cn('flex min-w-0 gap-2 wrap-anywhere', !holds && 'text-muted')}>
        <Icon
          role="img"
          aria-label={holds ? 'Holds the release' : 'Note'}
          className={cn('mt-0.5 size-4 shrink-0', holds ? 'text-warning' : 'text-faint')}
        />
        {message}
      </p>
      <div className="flex flex-wrap gap-1.5 empty:hidden">{children}</div>
    </li>
  )
}
