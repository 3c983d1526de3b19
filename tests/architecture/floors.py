"""Strata's floors, and a check that every #include respects them."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

# The folders of engine/src. Each includes only itself and lower floors.
FOLDER_FLOORS = {
    1: "base",
    2: "geometry",
    3: "cells assets input",
    4: "world",
    5: "collision render",
    6: "runtime",
    7: "api",
    8: "saving frame",
    9: "animation drawables navigation particles text tilemap",
    10: "behaviors debug ui",
    11: "sequences",
    12: "replay",
    13: "sdl streams loading",
    14: "formats ttf audio",
}

# The headers of engine/include/strata, by the lowest floor that may include them. Handles start at 7, but for
# those in a layer's effects, which the lower floors hold and never call.
HEADER_FLOORS = {
    1: """
        activity anchor color engine_config error fwd image_def layer_def layout_def log math phase
        random scaling shaders stats function_ref portable_math visit detail/api_call detail/asset
        detail/place_set detail/component_type detail/instance_key detail/state_bag detail/visibility
        detail/first_keys
        detail/handle effect image light_def material mesh_vertex parent_options transition detail/package
    """,
    2: """
        compound_shape shape tile_grid
    """,
    3: """
        controls input_def input_snapshot
    """,
    4: """
        component drawable sorted_pieces detail/component_array detail/selector
    """,
    7: """
        camera engine filter input instance layer layout object_type subscription view
        detail/component_walk detail/pair_walk
        canvas collision_watch wake_zones event detail/event_hub
        sleep velocity stream room_change
    """,
    8: """
        archive saving
    """,
    9: """
        solid tilemap tileset
        graphics light nine_patch particles tiled_background
        animation clip ease owner timer tween
        font text detail/text_layout
        navigation
        phrase translation
    """,
    10: """
        movement platformer pushable top_down
        bullet camera_behaviors crowd edges fade sight sine turret type_or_family
        path_follower detail/behavior_memory
        debug_overlay anchored touch_controls
        containers theme widget plain_widgets value_widgets detail/caption
    """,
    11: """
        sequence sequence_steps detail/step_action
    """,
    12: """
        recording replay snapshot detail/recording_data
        files
    """,
    13: """
        app renderer sdl_input
        folders thumbnail loading
        cursor error_report packaged rumble
    """,
    14: """
        formats formats/level formats/properties formats/world
        formats/game_options formats/options_menu formats/settings formats/sheet
        formats/saves formats/save_header
        audio ttf
    """,
    15: """
        strata
    """,
}

# These floors use the engine as a game would, helped only by these folders and private headers.
GAME_FLOORS = {9, 10, 11, 12, 14}
HELPER_FOLDERS = {"base", "geometry"}
HELPER_HEADERS = {
    "api/prepared_spawn.hpp", "api/tick_hooks.hpp", "runtime/tick_moment.hpp", "runtime/tick_order.hpp",
    "saving/layout_saving.hpp", "saving/hashed_list.hpp", "replay/snapshot.hpp",
    "animation/animation_saving.hpp", "behaviors/saving.hpp", "navigation/saving.hpp",
    "animation/waiting_callbacks.hpp", "api/find_state.hpp",
    "animation/sheet_clips.hpp", "saving/asset_names.hpp", "assets/bitmap.hpp", "assets/image_file.hpp",
    "animation/modifiers.hpp", "api/pose_hooks.hpp", "api/timed_images.hpp",
    "particles/emitter_saving.hpp", "replay/game_files.hpp",
    "tilemap/typed_shapes.hpp", "assets/charset.hpp", "text/translation/language_code.hpp",
    "text/bmfont/bmfont.hpp",
    "animation/due_queue.hpp", "behaviors/camera_hold.hpp", "sequences/saving.hpp",
    "api/sleep_hooks.hpp", "saving/sleep_saving.hpp",
    "api/read_action.hpp", "api/undo.hpp", "api/drawing_aids.hpp",
    "api/moves.hpp", "api/zone_grid.hpp", "cells/grid_search.hpp", "navigation/travellers.hpp",
    "api/velocity_pass.hpp", "api/effect_params.hpp", "ui/saving.hpp",
    "replay/recorded_options.hpp", "text/translation/language_hooks.hpp",
    "api/waits.hpp", "text/file_font.hpp",
    "text/code_classes.hpp", "text/fonts.hpp", "text/shaper.hpp",
    "streams/part_source.hpp", "api/departure.hpp", "sdl/suspension.hpp",
    "tilemap/tile_kind.hpp", "loading/load_task.hpp",
}

# The only folders that may include SDL. `assets` decodes images with it.
SDL_FOLDERS = {"assets", "sdl", "audio"}

FOLDERS = {name: floor for floor, names in FOLDER_FLOORS.items() for name in names.split()}
HEADERS = {f"strata/{name}.hpp": floor for floor, names in HEADER_FLOORS.items() for name in names.split()}

INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)[>"]')
STANDARD_OR_GLM = re.compile(r"[a-z_]+|glm/.*")


def public_header_fault(header: str, included: str) -> str | None:
    if included in HEADERS:
        return "is on a higher floor" if HEADERS[included] > HEADERS[header] else None
    if included.startswith("strata/"):
        return "has no floor"
    return None if STANDARD_OR_GLM.fullmatch(included) else "is not public, standard or GLM"


def engine_source_fault(folder: str, included: str) -> str | None:
    floor = FOLDERS[folder]
    other = PurePosixPath(included).parts[0]
    if included in HEADERS:
        return "is on a higher floor" if HEADERS[included] > floor else None
    if other in FOLDERS and other != folder:
        if FOLDERS[other] >= floor:
            return "is not on a lower floor"
        if floor in GAME_FLOORS and other not in HELPER_FOLDERS and included not in HELPER_HEADERS:
            return "is not public"
    if other.startswith("SDL") and folder not in SDL_FOLDERS:
        return "brings in SDL"
    return None


def sandbox_fault(included: str) -> str | None:
    private = PurePosixPath(included).parts[0] in FOLDERS or included.startswith("strata/detail/")
    return "is not public" if private else None


def file_faults(path: PurePosixPath, text: str) -> Iterator[str]:
    """What is wrong with one file, whose path is relative to the project."""
    header = "/".join(path.parts[2:]) if path.is_relative_to("engine/include") else None
    folder = path.parts[2] if path.is_relative_to("engine/src") else None
    if (header and header not in HEADERS) or (folder and folder not in FOLDERS):
        yield f"{path}: has no floor; give it one in tests/architecture/floors.py"
        return

    for number, line in enumerate(text.splitlines(), start=1):
        if not (match := INCLUDE.match(line)):
            continue
        included = match[1]
        fault: str | None
        if ".." in PurePosixPath(included).parts:
            fault = "climbs out of its folder"
        elif header:
            fault = public_header_fault(header, included)
        elif folder:
            fault = engine_source_fault(folder, included)
        else:
            fault = sandbox_fault(included)
        if fault:
            yield f"{path}:{number}: {included} {fault}"


def project_faults(root: Path) -> list[str]:
    """What is wrong with the engine and the sandbox under a project's root."""
    files = sorted(file for part in ("engine", "sandbox") for file in (root / part).rglob("*.[ch]pp"))
    if not files:
        return [f"{root}: holds no source"]
    return [
        fault
        for file in files
        for fault in file_faults(PurePosixPath(file.relative_to(root).as_posix()), file.read_text("utf-8"))
    ]
