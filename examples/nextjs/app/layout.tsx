import type { ReactNode } from 'react'

export default function Layout({ children }: { children: ReactNode }): ReactNode {
  return (
    <html lang="en">
      <body style={{ maxWidth: '40rem', margin: '3rem auto', padding: '0 1rem', font: '1.1rem/1.6 system-ui' }}>
        {children}
      </body>
    </html>
  )
}
