import { ADMIN } from './app'

/** Signs in as the administrator, and gives the cookie. */
export async function signIn(url: string): Promise<string> {
  const cookiesOf = ({ headers }: Response): string =>
    headers
      .getSetCookie()
      .map((each) => each.split(';')[0])
      .join('; ')
  const form = await fetch(`${url}/api/auth/csrf`)
  const body = new URLSearchParams({ ...((await form.json()) as { csrfToken: string }), ...ADMIN })
  const headers = { cookie: cookiesOf(form) }
  return cookiesOf(
    await fetch(`${url}/api/auth/callback/credentials`, { method: 'POST', headers, body, redirect: 'manual' }),
  )
}
