import "./files.css";
import { useEffect } from "preact/hooks";
import { link } from "../../net/connection";
import { Notices } from "../bar/Notices";
import { Dialog } from "../kit/Dialog";
import { refreshLibrary } from "../library";
import { dialog } from "../panels";
import { NewWorld } from "./NewWorld";
import { Saves } from "./Saves";
import { Worlds } from "./Worlds";

export function Files() {
  useEffect(() => void refreshLibrary(), [link.value]);
  return (
    <Dialog title="Files" class="files" onClose={() => (dialog.value = null)}>
      <div class="halves">
        <Worlds />
        <div class="column">
          <NewWorld />
          <Saves />
        </div>
      </div>
      <Notices />
    </Dialog>
  );
}
