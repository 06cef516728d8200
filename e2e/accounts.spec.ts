import type { Page } from '@playwright/test'
import { FAILURES_ALLOWED } from '@/lib/identity/accounts/throttle'
import { LIMITS } from '@/lib/platform/limits'
import type { Credentials } from '@/test/http/workspace'
import { expect, test } from './support/fixtures'
import { signIn } from './support/workspace'

async function submitSignIn(page: Page, { email, password }: Credentials) {
  await page.getByLabel('Email').fill(email)
  await page.getByLabel('Password').fill(password)
  await page.getByRole('button', { name: 'Sign in' }).click()
}

const refusal = (page: Page) => page.getByRole('main').getByRole('alert')

test('signing in returns to where the visitor was going, on the host that they used', async ({
  app,
  workspace,
  pageAs,
}) => {
  const wanted = `${app.url.replace('localhost', '127.0.0.1')}/w/${workspace.slug}/documents?q=launch`
  const editor = workspace.members.Editor
  const page = await pageAs('Visitor')
  await page.goto(wanted)
  await submitSignIn(page, { ...editor, password: 'a wrong password' })
  await expect(refusal(page)).toContainText('do not match an account')
  await submitSignIn(page, { ...editor, email: editor.email.toUpperCase() })
  await expect(page).toHaveURL(wanted)
})

test('signing in and out while offline says so, and a wrong field is told in a sentence', async ({
  workspace,
  page,
}) => {
  const editor = workspace.members.Editor
  await page.goto('/login')
  await submitSignIn(page, { ...editor, email: `${'a'.repeat(LIMITS.emailLength)}@example.com` })
  await expect(refusal(page)).toHaveText(`The email is too long. Use at most ${LIMITS.emailLength} characters.`)

  await page.waitForLoadState('networkidle')
  await page.context().setOffline(true)
  await submitSignIn(page, editor)
  await expect(refusal(page)).toHaveText('The server did not answer. Check your connection and try again.')
  await page.context().setOffline(false)
  await page.getByRole('button', { name: 'Sign in' }).click()

  await page.getByRole('button', { name: /^Account/ }).click()
  await page.context().setOffline(true)
  await page.getByRole('menuitem', { name: 'Sign out' }).click()
  await expect(page.getByText('You are still signed in. The server did not answer.')).toBeVisible()
})

test('signing in needs no script, and never leads to another site', async ({ app, workspace, browser }) => {
  const page = await browser.newPage({ javaScriptEnabled: false })
  await page.goto(`${app.url}/login?next=//${new URL(app.url).host.replace('localhost', '127.0.0.1')}/api/health`)
  await submitSignIn(page, workspace.members.Viewer)
  await expect(page).toHaveURL(`${app.url}/w/${workspace.slug}/documents`)
  await page.close()
})

test('guesses posted straight to the callback route count against the form, but not in a known browser', async ({
  app,
  workspace,
  pageAs,
}) => {
  const writer = workspace.members.Writer
  const [known, page] = [await pageAs('Writer'), await pageAs('Visitor')]
  await known.goto(app.url)
  await known.getByRole('button', { name: /^Account/ }).click()
  await known.getByRole('menuitem', { name: 'Sign out' }).click()
  await expect(known).toHaveURL(`${app.url}/login`)

  for (let guess = 0; guess < FAILURES_ALLOWED; guess++) {
    await expect(signIn(page.context(), app, { ...writer, password: `guess ${guess}` })).rejects.toThrow(
      'UNAUTHENTICATED',
    )
  }
  await expect(signIn(page.context(), app, writer)).rejects.toThrow('RATE_LIMITED')
  await page.goto('/login')
  await submitSignIn(page, writer)
  await expect(refusal(page)).toContainText('Too many failed attempts')

  await submitSignIn(known, writer)
  await expect(known).toHaveURL(`${app.url}/w/${workspace.slug}/documents`)
})

test('signing out ends the session for a copied cookie too', async ({ app, workspace, pageAs }) => {
  const page = await pageAs('Viewer')
  const cookies = await page.context().cookies()
  await app.withRuntime(({ db }) =>
    db.client.membership.deleteMany({ where: { user: { email: workspace.members.Viewer.email } } }),
  )
  await page.goto(app.url)
  await expect(page.getByRole('heading', { name: 'You are not in a workspace' })).toBeVisible()
  await page.getByRole('button', { name: 'Sign out' }).click()
  await expect(page).toHaveURL(`${app.url}/login`)

  await page.context().addCookies(cookies)
  expect((await page.request.get('/')).url()).toBe(`${app.url}/login`)
})

test('a removed user is out on their next request', async ({ app, workspace, request }) => {
  const desk = `${app.url}/w/${workspace.slug}/documents`
  await signIn({ request }, app, workspace.members.Editor)
  expect((await request.get('/')).url()).toBe(desk)
  await app.withRuntime(({ db }) => db.client.user.delete({ where: { email: workspace.members.Editor.email } }))
  expect((await request.get(desk)).url()).toContain('/login')
})
