import type { Metadata } from 'next'
import type { ReactNode } from 'react'
import DeskLayout from './(desk)/layout'
import NotFound from './(desk)/not-found'

export const metadata: Metadata = { title: 'Not found · Presstime' }

/** The desk and the readable site each have a root layout, so an address that matches neither has none. */
export default function GlobalNotFound(): ReactNode {
  return (
    <DeskLayout>
      <NotFound />
    </DeskLayout>
  )
}
