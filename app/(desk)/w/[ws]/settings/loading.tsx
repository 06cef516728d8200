export { SkeletonRows as default } from '@/components/ui/skeleton'
