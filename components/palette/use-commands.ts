import {
  Building2,
  Folder,
  Globe,
  Keyboard,
  Layers,
  LogOut,
  Plus,
  Settings,
  Telescope,
  type LucideIcon,
} from 'lucide-react'
import { startSignOut } from '@/components/account/sign-out'
import { useDesk } from '@/components/data/desk'
import { useDeskQuery } from '@/components/data/use-desk-query'
import { creatableCollections } from '@/components/documents/new-document'
import { releaseHref, releasesHref } from '@/components/releases/addresses'
import { ReleaseIcon } from '@/components/releases/release-badge'
import { sectionsOffered } from '@/components/settings/sections'
import { screensOffered, seesReleases } from '@/components/shell/screens'
import { applyTheme, currentTheme, THEMES } from '@/components/shell/themes'
import type { WorkspaceSwitcherProps } from '@/components/shell/workspace-switcher'
import type { Searchable } from '@/components/ui/matching'
import type { SetView } from '@/lib/editing/documents/list-sets'
import { mayPublishAnywhere } from '@/lib/identity/access/permissions'
import { previewRoot } from '@/lib/reading/preview/addresses'

export interface Command extends Searchable {
  icon: LucideIcon
  /** An address to go to, or something to do. */
  run: string | (() => void)
}

export interface CommandSources extends WorkspaceSwitcherProps {
  sets: SetView[]
  signOut: () => Promise<void>
  showShortcuts: () => void
}

/** The palette's commands that the viewer may use, by heading. */
export function useCommands(sources: CommandSources): Record<string, Command[]> {
  const { sets, workspaces, signOut, showShortcuts } = sources
  const desk = useDesk()
  const { slug } = desk.workspace
  const base = `/w/${slug}`
  const listOf = (filter: Record<string, string>): string => `${base}/documents?${new URLSearchParams(filter)}`

  const releases = useDeskQuery(
    'browseReleases',
    { state: 'pending' },
    { enabled: seesReleases(desk), refetchInterval: false },
  )

  return {
    'Go to': [
      ...screensOffered(desk).map(({ path, label, icon }) => ({ label, icon, keywords: path, run: `${base}/${path}` })),
      { label: 'View site', icon: Globe, run: () => window.location.assign(`/site/${slug}`) },
      {
        label: 'Preview the site',
        keywords: 'future instant time slot',
        icon: Telescope,
        run: () => window.location.assign(previewRoot(slug, { at: 'next' })),
      },
    ],
    'Collections and sets': [
      ...desk.collections.map(({ name, path }) => ({
        label: name,
        detail: 'Collection',
        icon: Folder,
        run: listOf({ collection: path }),
      })),
      ...sets.map(({ name }) => ({ label: name, detail: 'Set', icon: Layers, run: listOf({ set: name }) })),
    ],
    Write: creatableCollections(desk, null).map(({ name, path }) => ({
      label: `New document in ${name}`,
      keywords: 'create write post',
      icon: Plus,
      run: `${base}/documents/new?collection=${path}`,
    })),
    Releases: [
      ...(mayPublishAnywhere(desk)
        ? [{ label: 'New release', keywords: 'create launch', icon: Plus, run: `${releasesHref(slug)}?new=true` }]
        : []),
      ...(releases.data?.items ?? []).map(({ id, name }) => ({
        label: name,
        detail: 'Release',
        icon: ReleaseIcon,
        run: releaseHref(slug, id),
      })),
    ],
    Settings: sectionsOffered(desk).map(({ path, label }) => ({
      label,
      keywords: `settings ${path}`,
      icon: Settings,
      run: `${base}/settings/${path}`,
    })),
    Workspaces: [
      ...workspaces
        .filter((each) => each.slug !== slug)
        .map(({ slug, name }) => ({
          label: name,
          detail: slug,
          keywords: 'switch workspace',
          icon: Building2,
          run: `/w/${slug}/documents`,
        })),
      ...(desk.isSiteAdmin ? [{ label: 'New workspace', keywords: 'create', icon: Plus, run: '/new-workspace' }] : []),
    ],
    You: [
      ...THEMES.map(({ value, label, icon }) => ({
        label: `${label} theme`,
        detail: value === currentTheme() ? 'In use' : undefined,
        keywords: 'mode appearance',
        icon,
        run: () => applyTheme(value),
      })),
      { label: 'Keyboard shortcuts', keywords: 'keys help', icon: Keyboard, run: showShortcuts },
      { label: 'Sign out', keywords: 'log out logout', icon: LogOut, run: () => startSignOut(signOut) },
    ],
  }
}
