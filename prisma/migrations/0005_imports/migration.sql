-- CreateTable
CREATE TABLE "uploads" (
    "id" UUID NOT NULL,
    "workspace_id" UUID NOT NULL,
    "uploader_id" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "created_at" TIMESTAMP(3) NOT NULL DEFAULT utc_now(),

    CONSTRAINT "uploads_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "upload_parts" (
    "upload_id" UUID NOT NULL,
    "part" INTEGER NOT NULL,
    "data" BYTEA NOT NULL,

    CONSTRAINT "upload_parts_pkey" PRIMARY KEY ("upload_id","part")
);

-- CreateTable
CREATE TABLE "import_marks" (
    "collection_id" UUID NOT NULL,
    "key" TEXT NOT NULL,
    "document_id" UUID,
    "deliverable_id" UUID,
    "version_id" UUID,
    "text_digest" TEXT,
    "intent_digest" TEXT,
    "releasable" BOOLEAN NOT NULL DEFAULT false,

    CONSTRAINT "import_marks_pkey" PRIMARY KEY ("collection_id","key")
);

-- CreateIndex
CREATE INDEX "import_marks_document_id_idx" ON "import_marks"("document_id");

-- CreateIndex
CREATE INDEX "import_marks_deliverable_id_idx" ON "import_marks"("deliverable_id");

-- AddForeignKey
ALTER TABLE "uploads" ADD CONSTRAINT "uploads_workspace_id_fkey" FOREIGN KEY ("workspace_id") REFERENCES "workspaces"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "upload_parts" ADD CONSTRAINT "upload_parts_upload_id_fkey" FOREIGN KEY ("upload_id") REFERENCES "uploads"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "import_marks" ADD CONSTRAINT "import_marks_collection_id_fkey" FOREIGN KEY ("collection_id") REFERENCES "collections"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "import_marks" ADD CONSTRAINT "import_marks_document_id_fkey" FOREIGN KEY ("document_id") REFERENCES "documents"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "import_marks" ADD CONSTRAINT "import_marks_deliverable_id_fkey" FOREIGN KEY ("deliverable_id") REFERENCES "deliverables"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- What the Prisma schema cannot say.

-- Uncompressed, so that a piece of a part is read without the rest.
ALTER TABLE "upload_parts" ALTER COLUMN "data" SET STORAGE EXTERNAL;
