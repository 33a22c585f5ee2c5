ragsmith_library(viewport . PUBLIC ragsmith_check ragsmith_document ragsmith_simulation
    PRIVATE ragsmith_graphics ragsmith_resources ragsmith_runtime PkgConfig::Bullet PkgConfig::Epoxy PkgConfig::Stb)
