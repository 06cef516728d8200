import type { Locator } from '@playwright/test'
import { LIMITS } from '@/lib/platform/limits'
import { PNG } from '@/test/png'
import { answer, button, createPost, expectSaved, field, openEditor } from './support/editor'
import { expect, test } from './support/fixtures'
import { holding } from './support/hold'

function give(target: Locator, how: 'paste' | 'drop', name: string, bytes: Buffer): Promise<void> {
  return target.evaluate(
    (element, [how, name, bytes]) => {
      const data = new DataTransfer()
      data.items.add(new File([new Uint8Array(bytes)], name, { type: 'image/png' }))
      const { x, bottom } = element.getBoundingClientRect()
      const init = {
        bubbles: true,
        cancelable: true,
        clipboardData: data,
        dataTransfer: data,
        clientX: x,
        clientY: bottom,
      }
      element.dispatchEvent(how === 'paste' ? new ClipboardEvent(how, init) : new DragEvent(how, init))
    },
    [how, name, [...bytes]] as const,
  )
}

test('pasted, dropped and picked images show in the preview, and to readers once they are live', async ({
  pageAs,
  workspace,
  request,
}) => {
  const page = await openEditor(await pageAs('Editor'), workspace, await createPost(workspace))
  const images = page.getByRole('region', { name: 'Preview' }).locator('img')
  const pickLead = async (buffer: Buffer) => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Choose a lead image').click()])
    await chooser.setFiles({ name: 'lead.png', mimeType: 'image/png', buffer })
  }

  await give(field(page, 'Body'), 'paste', 'drawing.png', Buffer.from('<svg xmlns="http://www.w3.org/2000/svg"/>'))
  await expect(page.getByText('drawing.png was not added. This is not a PNG')).toBeVisible()
  await pickLead(Buffer.concat([PNG], LIMITS.imageBytes + 1))
  await expect(page.getByText('lead.png was not added. An image holds at most 4 MB')).toBeVisible()

  await give(field(page, 'Body'), 'paste', 'front [door].png', PNG)
  await give(field(page, 'Body'), 'drop', 'hall.png', PNG)
  await pickLead(Buffer.concat([PNG], LIMITS.imageBytes))
  const shown = () => images.evaluateAll((all: HTMLImageElement[]) => all.map((each) => [each.alt, each.naturalWidth]))
  await expect.poll(shown).toEqual([
    ['', 2],
    ['front door', 2],
    ['hall', 2],
  ])

  const urls = await images.evaluateAll((all: HTMLImageElement[]) => all.map(({ src }) => src))
  const signedOut = () => Promise.all(urls.map(async (url) => (await request.get(url)).status()))
  await button(page, 'Publish now').click()
  await answer(page, 'Save and continue')
  await expect(page.getByRole('dialog')).toContainText('will go live now')
  expect(await signedOut()).toEqual([404, 404, 404])
  await answer(page, 'Publish now')
  await expect.poll(signedOut).toEqual([200, 200, 200])
})

test('scheduling, saving and correcting wait for an image, and scheduling stops if it fails', async ({
  pageAs,
  workspace,
}) => {
  const post = await createPost(workspace)
  const page = await pageAs('Editor', { fresh: true })
  const hold = await holding(page, `**/w/*/documents/${post.id}{,/correct}`)
  await openEditor(page, workspace, post)
  const dialog = page.getByRole('dialog')
  const upload = (into: string) => hold(() => give(field(page, into), 'paste', 'hall.png', PNG))
  const stored = () => workspace.api.get(`/documents/${post.id}`)

  let sending = await upload('Body')
  await button(page, 'Schedule publication').click()
  await sending.abort()
  await expect(dialog).toContainText('An image was not added')
  await answer(page, 'Go back')

  sending = await upload('Body')
  await button(page, 'Save').click()
  await sending.continue()
  await expectSaved(page)
  expect((await stored()).locales.en.body).toContain('![hall](/site/_images/')

  await workspace.api.post(`/documents/${post.id}/status`, {
    status: 'published',
    expectedVersionId: (await stored()).versionId,
  })
  sending = await upload('Lead image')
  await button(page, 'Schedule publication').click()
  await expect(dialog).toContainText('Waiting for an image')
  await sending.continue()
  await answer(page, 'Save and continue')
  await answer(page, 'Schedule')
  await expect.poll(stored).toMatchObject({ leadImage: expect.stringContaining('/_images/'), scheduled: true })

  await openEditor(page, workspace, { id: `${post.id}/correct` })
  sending = await upload('Lead image')
  await button(page, 'Review correction').click()
  await expect(dialog).toContainText('Waiting for an image')
  await sending.continue()
  await expect(dialog).toContainText('Lead image')
})
