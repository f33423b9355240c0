import { Database, Folder, HardDrive } from 'lucide-react';

export const datastoreIcons = { folder: Folder, sqlite: HardDrive, postgres: Database };
