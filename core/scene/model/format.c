#include "core/scene/model/format.h"

#include "core/base/numbers.h"
#include "core/base/path.h"
#include "core/base/text.h"
#include "core/scene/model/stl.h"

#include <string.h>
#include <sys/stat.h>

typedef struct start {
    char text[128];
    size_t length;
    uint64_t file_size;
} start;

/* Empty unless it is a regular file, as a pipe can be read only once. */
static start start_of(const char *path)
{
    start first = {"", 0, 0};
    struct stat info;
    FILE *file = stat(path, &info) == 0 && S_ISREG(info.st_mode) ? fopen(path, "rbe") : NULL;
    if (file) {
        first.length = fread(first.text, 1, sizeof first.text - 1, file);
        first.file_size = (uint64_t)info.st_size;
        fclose(file);
    }
    return first;
}

static bool starts_with(const start *first, const char *text)
{
    return strncmp(first->text, text, strlen(text)) == 0;
}

rc_model_format rc_model_format_of(const char *path)
{
    static const struct {
        const char *ending;
        rc_model_format format;
    } ENDINGS[] = {{".obj", RC_OBJ},  {".mif", RC_MIF}, {".gltf", RC_GLTF}, {".glb", RC_GLTF},
                   {".vrm", RC_GLTF}, {".stl", RC_STL}, {".ply", RC_PLY}};
    const start first = start_of(path);
    const bool stl =
        rc_looks_like_stl((rc_bytes){(const uint8_t *)first.text, first.length}, first.file_size);
    if (!stl && starts_with(&first, "glTF") && first.text[4] > 0 && first.text[4] < '\t') /* its version */
        return RC_GLTF;
    if (!stl && (starts_with(&first, "ply\n") || starts_with(&first, "ply\r")))
        return RC_PLY;
    for (size_t i = 0; i < RC_COUNT(ENDINGS); i++)
        if (rc_path_ends_with(path, ENDINGS[i].ending))
            return ENDINGS[i].format;
    return stl ? RC_STL : RC_NO_MODEL;
}

#define BY_BLENDER "import it into Blender, and export it as glTF 2.0"
#define BY_FREECAD "open it in FreeCAD, and export it as STL or glTF"
#define BY_ITS_PROGRAM "export it from that program as glTF, OBJ or STL"

static const struct foreign_format {
    const char *endings[5], *name;
    const char *advice; /* NULL if assimp converts it */
} FOREIGN[] = {
    {{".3ds"}, "3D Studio (3DS)", NULL},
    {{".3mf"}, "3MF", NULL},
    {{".amf"}, "AMF", NULL},
    {{".dae", ".zae"}, "COLLADA (DAE)", NULL},
    {{".dxf"}, "AutoCAD DXF", NULL},
    {{".fbx"}, "FBX", NULL},
    {{".ifc"}, "IFC", NULL},
    {{".iqm"}, "Inter-Quake Model (IQM)", NULL},
    {{".lwo", ".lws", ".lxo"}, "LightWave", NULL},
    {{".md2", ".md3", ".md5mesh", ".mdl"}, "Quake MD2, MD3, MD5 or MDL", NULL},
    {{".ms3d"}, "MilkShape (MS3D)", NULL},
    {{".off"}, "OFF", NULL},
    {{".x"}, "DirectX (X)", NULL},
    {{".x3d"}, "X3D", NULL},
    {{".blend"}, "Blender (BLEND)", "open it in Blender, and export it as glTF 2.0"},
    {{".abc"}, "Alembic", BY_BLENDER},
    {{".usd", ".usda", ".usdc", ".usdz"}, "USD or USDZ", BY_BLENDER},
    {{".wrl", ".vrml"}, "VRML", BY_FREECAD},
    {{".step", ".stp"}, "STEP", BY_FREECAD},
    {{".iges", ".igs"}, "IGES", BY_FREECAD},
    {{".fcstd"}, "FreeCAD", BY_ITS_PROGRAM},
    {{".3dm"}, "Rhino", BY_ITS_PROGRAM},
    {{".c4d"}, "Cinema 4D", BY_ITS_PROGRAM},
    {{".max"}, "3ds Max", BY_ITS_PROGRAM},
    {{".skp"}, "SketchUp", BY_ITS_PROGRAM},
    {{".sldprt", ".sldasm"}, "SolidWorks", BY_ITS_PROGRAM},
    {{".scad"}, "OpenSCAD", "convert it to STL with openscad -o"},
    {{".vox"}, "MagicaVoxel (VOX)", "export it from MagicaVoxel as OBJ or PLY"},
    {{".drc"}, "Draco", "convert it to PLY with draco_decoder"},
    {{".vtk", ".vtp", ".vtu"}, "VTK", "open it in ParaView, and save its surface as PLY"},
    {{".las", ".laz", ".e57", ".pcd"}, "LAS, E57 or PCD", "open it in CloudCompare, and save it as PLY"},
    {{".wad", ".pk3"}, "Doom (WAD or PK3)", "open the map in Ultimate Doom Builder, and export it as OBJ"},
    {{".bsp"}, "Quake (BSP)", "open its source map in TrenchBroom, and export it as OBJ"},
    {{".obj.gz", ".stl.gz", ".ply.gz", ".glb.gz"}, "gzip", "unpack it with gunzip"},
    {{".zip"}, "ZIP", "unpack it with unzip, and name the model in it"},
};

rc_status rc_explain_foreign_format(rc_status status, const char *path, rc_error *err)
{
    if (status != RC_BAD_INPUT)
        return status;
    const start first = start_of(path);
    if (starts_with(&first, "version https://git-lfs."))
        return rc_bad_input(err, "%s: is only a Git LFS pointer; get the file itself: git lfs pull", path);
    for (const struct foreign_format *format = FOREIGN; format < FOREIGN + RC_COUNT(FOREIGN); format++) {
        if (!rc_path_ends_with_any(path, format->endings))
            continue;
        rc_text command = {"convert it: assimp export"}, converted = {""};
        rc_text_append(&converted, "%.*s.glb", (int)(strrchr(path, '.') - path), path);
        rc_text_append_for_shell(&command, path);
        rc_text_append_for_shell(&command, converted.text);
        rc_text_append(&command, " -fglb2 -embtex");
        return rc_bad_input(err, "%s: %s files are not read, only glTF, OBJ, STL and PLY; %s", path,
                            format->name, format->advice ? format->advice : command.text);
    }
    return status;
}
