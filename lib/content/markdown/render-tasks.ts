import { task } from '@/lib/platform/threads/task'
import { omissionsIn, publicBody, type PublicBody } from './render-markdown'
import { sanitize } from './sanitize'

/** It leaves out a body that is unchanged, which the caller has already. */
export const renderBodyTask = task({
  name: 'renderBody',
  lane: 'render',
  run(written: string): Partial<PublicBody> & Pick<PublicBody, 'html'> {
    const { body, html } = publicBody(written)
    return body === written ? { html } : { body, html }
  },
})

export const absoluteAddressesTask = task({
  name: 'absoluteAddresses',
  lane: 'render',
  run: ({ html, base }: { html: string; base: string }): string =>
    sanitize(html, (address) => URL.parse(address, base)?.href ?? ''),
})

export const omissionsTask = task({
  name: 'omissions',
  lane: 'save',
  isNeverRefused: true,
  run: (texts: { locale: string; body: string }[]) =>
    texts.map(({ locale, body }) => omissionsIn({ [locale]: { body } })),
})
