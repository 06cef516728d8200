import { Layers } from 'lucide-react'
import { usePathname, useSearchParams } from 'next/navigation'
import type { ComponentProps, ReactNode } from 'react'
import { useDesk } from '@/components/data/desk'
import { cn } from '@/components/ui/cn'
import { Link } from '@/components/ui/link'
import { TONES, type Tone } from '@/components/ui/tone'
import type { SetView } from '@/lib/editing/documents/list-sets'
import { plural } from '@/lib/platform/words'
import { screensOffered } from './screens'

/** The most sets in the sidebar, where more would push the screens out of sight. The list's Set filter has them all. */
const SETS_LISTED = 8

interface NavigationProps {
  waiting: number
  unread: number
  sets: SetView[]
  onNavigate?: () => void
}

export function Navigation({ waiting, unread, sets, onNavigate }: NavigationProps): ReactNode {
  const desk = useDesk()
  const [, , , screen] = usePathname().split('/')
  const search = useSearchParams()
  const base = `/w/${desk.workspace.slug}`

  const listed = sets.filter(({ name }, index) => index < SETS_LISTED || name === search.get('set'))
  const places = [
    ...desk.collections.map(({ id, path, name }) => ({ id, name, filter: 'collection', value: path })),
    ...listed.map(({ id, name }) => ({ id, name, filter: 'set', value: name })),
  ]
  const place = screen === 'documents' && places.findLast(({ filter, value }) => search.get(filter) === value)

  return (
    <nav aria-label="Main" className="min-h-0 grow overflow-y-auto px-3 py-1">
      <ul className="flex flex-col gap-0.5">
        {screensOffered(desk).map(({ path, label, icon: Icon }) => (
          <li key={path}>
            <NavigationLink href={`${base}/${path}`} current={screen === path && !place} onClick={onNavigate}>
              <Icon className="size-4 shrink-0" />
              <span className="grow">{label}</span>
              {path === 'inbox' && unread > 0 && <Count count={unread} tone="accent" of="unread" />}
              {path === 'queue' && waiting > 0 && <Count count={waiting} tone="warning" of="waiting" />}
            </NavigationLink>
            {path === 'documents' && places.length > 0 && (
              <ul
                aria-label="Collections and sets"
                className="mt-0.5 mb-1.5 ml-4 flex flex-col gap-0.5 border-l border-line-strong pl-2"
              >
                {places.map((each) => (
                  <li key={each.id}>
                    <NavigationLink
                      href={`${base}/documents?${each.filter}=${encodeURIComponent(each.value)}`}
                      current={each === place}
                      onClick={onNavigate}
                      className="gap-1.5 font-normal md:h-7"
                    >
                      {each.filter === 'set' && <Layers role="img" aria-label="Set" className="size-3.5 shrink-0" />}
                      <span dir="auto" className="truncate">
                        {each.name}
                      </span>
                    </NavigationLink>
                  </li>
                ))}
                {sets.length > listed.length && (
                  <li className="px-2 py-1 text-xs text-faint">
                    {plural(sets.length - listed.length, 'more set')} in the Set filter
                  </li>
                )}
              </ul>
            )}
          </li>
        ))}
      </ul>
    </nav>
  )
}

function NavigationLink({
  current,
  className,
  ...rest
}: ComponentProps<typeof Link> & { current: boolean }): ReactNode {
  const look = current ? 'bg-pressed text-ink' : 'text-muted hover:bg-pressed/60 hover:text-ink'
  return (
    <Link
      {...rest}
      aria-current={current ? 'page' : undefined}
      className={cn('flex h-10 items-center gap-2.5 rounded-md px-2 font-medium md:h-8', look, className)}
    />
  )
}

function Count({ count, tone, of }: { count: number; tone: Tone; of: string }): ReactNode {
  return (
    <span
      className={cn(
        'min-w-5 rounded-full px-1.5 text-center text-xs leading-5 tabular-nums ring ring-current/20 ring-inset',
        TONES[tone],
      )}
    >
      {count.toLocaleString('en')}
      <span className="sr-only"> {of}</span>
    </span>
  )
}
