import { Globe, Plus } from 'lucide-react'
import type { ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { Avatar } from '@/components/ui/avatar'
import { Menu, MenuLabel, MenuLink, MenuSeparator } from '@/components/ui/menu'
import type { Workspace } from '@/lib/identity/access/context'
import { SidebarButton } from './sidebar-button'

export interface WorkspaceSwitcherProps {
  workspaces: Pick<Workspace, 'slug' | 'name'>[]
}

export function WorkspaceSwitcher({ workspaces }: WorkspaceSwitcherProps): ReactNode {
  const { workspace, isSiteAdmin } = useDesk()
  const trigger = (
    <SidebarButton aria-label={`Workspace: ${workspace.name}`}>
      <Avatar name={workspace.name} className="rounded-md bg-accent-solid text-on-solid" />
      <span dir="auto" className="truncate text-base font-semibold">
        {workspace.name}
      </span>
    </SidebarButton>
  )
  return (
    <Menu trigger={trigger} align="start">
      <MenuLabel>Workspaces</MenuLabel>
      {workspaces.map(({ slug, name }) => (
        <MenuLink key={slug} href={`/w/${slug}/documents`} current={slug === workspace.slug}>
          {name}
        </MenuLink>
      ))}
      <MenuSeparator />
      <MenuLink href={`/site/${workspace.slug}`} icon={Globe}>
        View site
      </MenuLink>
      {isSiteAdmin && (
        <MenuLink href="/new-workspace" icon={Plus}>
          New workspace
        </MenuLink>
      )}
    </Menu>
  )
}
