import { Check, Mail, MailOpen } from 'lucide-react'
import Link from 'next/link'
import { Fragment, type ReactNode } from 'react'
import { Countdown } from '@/components/time/instant'
import { useViewerZone } from '@/components/time/viewer-zone'
import { Badge } from '@/components/ui/badge'
import { Button, ButtonLink } from '@/components/ui/button'
import { cn } from '@/components/ui/cn'
import { TONES } from '@/components/ui/tone'
import type { NoticeView } from '@/lib/events/notices/notice-view'
import { AS_ADMIN, nextStepOf, outlookOf, restOf } from '@/lib/events/notices/wording'
import { NOTICE_LOOKS } from './kinds'

interface NoticeRowProps {
  notice: NoticeView
  onMark: (read: boolean) => void
}

/**
 * Drops the origin, which a notice's links have for mail, so that they stay on the host that the desk was opened at.
 */
function withoutOrigin(url: string): string {
  const { pathname, search } = new URL(url)
  return pathname + search
}

export function NoticeRow({ notice, onMark }: NoticeRowProps): ReactNode {
  const { kind, title, causes, pageCount, url, asAdmin, resolved, read, at } = notice
  const { icon: Icon, tone } = NOTICE_LOOKS[kind]
  const zone = useViewerZone()
  const follow = (): void => void (read || onMark(true))

  return (
    <li className="relative flex gap-3 border-b px-4 py-3.5 md:px-6">
      {!read && <span className="absolute top-6 left-1 size-2 rounded-full bg-accent-solid md:left-2" />}
      <span className={cn('grid size-7 shrink-0 place-items-center rounded-full', TONES[resolved ? 'neutral' : tone])}>
        <Icon className="size-4" />
      </span>
      <div className="flex min-w-0 grow gap-x-6 gap-y-2.5 max-lg:flex-col">
        <div className="min-w-0 grow wrap-anywhere">
          <div className="flex min-h-7 flex-wrap items-center gap-x-2">
            <h2 className={cn('text-base', read ? 'text-muted' : 'font-semibold')}>
              {!read && <span className="sr-only">Unread: </span>}
              {title}
            </h2>
            {resolved && (
              <Badge tone="success" icon={Check}>
                Resolved
              </Badge>
            )}
            <Countdown at={at} className="text-xs text-faint" />
          </div>
          <div className="flex max-w-3xl flex-col gap-0.5 text-muted">
            {causes.map((cause) => (
              <p key={cause} className="line-clamp-3">
                {cause}
              </p>
            ))}
            <p className={cn(!read && 'text-ink')}>{outlookOf(notice, zone)}</p>
            {pageCount > 1 && <Pages notice={notice} />}
            {asAdmin && <p className="text-xs text-faint">{AS_ADMIN}</p>}
          </div>
        </div>
        <div className="flex shrink-0 items-start gap-1 max-lg:justify-between">
          {url && (
            <ButtonLink
              href={withoutOrigin(url)}
              prefetch={false}
              onClick={follow}
              variant={resolved ? 'ghost' : 'secondary'}
            >
              {nextStepOf(notice)}
            </ButtonLink>
          )}
          {resolved ? (
            <span className="size-8" />
          ) : (
            <Button
              variant="ghost"
              size="icon"
              className="ml-auto"
              aria-label={read ? 'Mark unread' : 'Mark read'}
              onClick={() => onMark(!read)}
            >
              {read ? <Mail /> : <MailOpen />}
            </Button>
          )}
        </div>
      </div>
    </li>
  )
}

function Pages({ notice }: { notice: NoticeView }): ReactNode {
  const rest = restOf(notice)
  return (
    <p>
      {notice.pages.map(({ documentId, title, url }, index) => (
        <Fragment key={documentId}>
          {index > 0 && ', '}
          {url ? (
            <Link
              href={withoutOrigin(url)}
              prefetch={false}
              className="text-ink underline decoration-line-strong underline-offset-2 hover:decoration-current"
            >
              <bdi>{title}</bdi>
            </Link>
          ) : (
            <bdi>{title}</bdi>
          )}
        </Fragment>
      ))}
      {rest && ` ${rest}`}
    </p>
  )
}
