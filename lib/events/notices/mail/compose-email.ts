import { deskUrl, type NoticeView } from '@/lib/events/notices/notice-view'
import { AS_ADMIN, nextStepOf, outlookOf, restOf } from '@/lib/events/notices/wording'
import type { Context } from '@/lib/identity/access/context'
import { formatWithZone } from '@/lib/platform/time/format'
import { plural } from '@/lib/platform/words'
import { renderHtml, renderText, type EmailContent, type EmailSection } from './render-email'

export interface Email {
  subject: string
  text: string
  html: string
}

interface Digest {
  notices: NoticeView[]
  /** How many notices were left out for length. */
  more: number
  zone: string
}

export function composeEmail(ctx: Context, { notices, more, zone }: Digest): Email {
  const sections = notices.map((notice) => sectionOf(notice, zone))
  if (more > 0) {
    const action = { label: 'Open the inbox', url: deskUrl(ctx, 'inbox') }
    sections.push({ heading: `And ${plural(more, 'more notice')}`, paragraphs: [], links: [], action })
  }
  const others = notices.length - 1 + more
  const headline = notices[0]?.title ?? ''
  return emailOf(ctx, others > 0 ? `${headline} (and ${plural(others, 'more notice')})` : headline, sections)
}

export function composeTestEmail(ctx: Context, now: Date, zone: string): Email {
  const paragraphs = [
    `You asked for this message on ${formatWithZone(now, zone)}.`,
    'Warnings about schedules will come the same way. The link below shows whether their links will work.',
  ]
  const action = { label: 'Open the inbox', url: deskUrl(ctx, 'inbox') }
  return emailOf(ctx, 'A test message', [{ heading: 'Mail works', paragraphs, links: [], action }])
}

function sectionOf(notice: NoticeView, zone: string): EmailSection {
  const { title, causes, pages, pageCount, url, asAdmin } = notice
  const rest = restOf(notice)
  return {
    heading: title,
    paragraphs: [...causes, outlookOf(notice, zone), ...(asAdmin ? [AS_ADMIN] : [])],
    links: [
      ...(pageCount > 1 ? pages.map((page) => ({ label: page.title, url: page.url })) : []),
      ...(rest ? [{ label: rest, url: null }] : []),
    ],
    action: url ? { label: nextStepOf(notice), url } : null,
  }
}

function emailOf(ctx: Context, headline: string, sections: EmailSection[]): Email {
  const content: EmailContent = {
    masthead: ctx.workspace.name,
    sections,
    footer: { label: 'Choose what Presstime sends you', url: deskUrl(ctx, 'settings/notifications') },
  }
  const subject = `[${ctx.workspace.name}] ${headline}`
  return { subject, text: renderText(content), html: renderHtml(subject, content) }
}
